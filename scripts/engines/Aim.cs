// Aims a Rigidbody so that it really arrives, by following PhysX's own steps. For Unity 2019 and later, in 3D.
// Made by `lob code unity`. MIT licence.
//
//   var aim = new Aim(body.position, target.position) { Damping = body.linearDamping };
//   Aim.Shot shot = aim.BySpeed(20);
//   if (shot.Found) body.linearVelocity = shot.Velocity; else Debug.Log(shot.Reason);
//
// Before Unity 6, linearDamping is drag and linearVelocity is velocity.
using System;
using System.Collections.Generic;
using UnityEngine;

public sealed class Aim
{
    public struct Shot
    {
        public bool Found;
        public Vector3 Velocity;
        public float Time; // seconds to the target
        public string Reason; // why there is none
    }

    const double Longest = 120; // seconds of flight

    public Vector3 From, To, TargetVelocity;
    public Vector3 Gravity = Physics.gravity;
    public float Damping;
    public float Dt = Time.fixedDeltaTime;

    public Aim(Vector3 from, Vector3 to)
    {
        From = from;
        To = to;
    }

    /// <summary>At this speed: the soonest arrival, or with `high` the latest.</summary>
    public Shot BySpeed(float speed, bool high = false) =>
        speed > 0 ? Search((v, t) => v.magnitude >= speed, latest: high) : Refusal("the speed must be above 0");

    /// <summary>At this many degrees above the horizontal.</summary>
    public Shot ByAngle(float degrees)
    {
        if (Gravity.magnitude == 0) return Refusal("with no gravity, give a speed or a time");
        if (IsUpright) return Upright(degrees == 90 || (degrees == -90 && To.y < From.y));
        return Search((v, t) => Math.Atan2(v.y, Ground(v)) * 180 / Math.PI >= degrees);
    }

    /// <summary>Arriving after this many seconds.</summary>
    public Shot ByTime(float seconds) => seconds > 0 ? Search((v, t) => t >= seconds) : Refusal("the time must be above 0");

    /// <summary>At this horizontal speed.</summary>
    public Shot ByGroundSpeed(float speed) => IsUpright ? Upright(speed == 0) : Search((v, t) => Ground(v) >= speed);

    /// <summary>Topping out this far above the target, or level with the start if that is higher.</summary>
    public Shot ByHeightAbove(float height)
    {
        if (Gravity.y >= 0) return Refusal("with no gravity, give a speed or a time");
        if (!(height >= 0) || (height == 0 && To.y == From.y)) return Refusal("out of reach without rising");
        double rise = Math.Max(To.y + height - From.y, 0), climb = double.MaxValue;
        foreach (Step step in Steps())
        {
            double needed = (rise - step.Sag(Dt) * Gravity.y) / step.Reach(Dt);
            if (needed > climb) break;
            climb = needed;
        }
        return Search((v, t) => v.y >= climb * (1 + 1e-6), falling: true);
    }

    /// <summary>The aim line for a launch, for a LineRenderer: a point for each step, and one at `seconds`.</summary>
    public Vector3[] Points(Vector3 velocity, float seconds)
    {
        var line = new List<Vector3> { From };
        foreach (Step step in Steps())
        {
            double into = Math.Min(Dt, seconds - step.Start);
            if (!(into > 1e-6)) break;
            line.Add(From + velocity * (float)step.Reach(into) + Gravity * (float)step.Sag(into));
        }
        return line.ToArray();
    }

    /// <summary>The face of a turned box that was struck, as Vector3.up, Vector3.back and so on in its own axes.
    /// The normal points out of the box, as a RaycastHit's does, or a contact's in the thrown body's script.</summary>
    public static Vector3 Face(Vector3 normal, Quaternion boxRotation)
    {
        Vector3 own = Quaternion.Inverse(boxRotation) * normal;
        float x = Math.Abs(own.x), y = Math.Abs(own.y), z = Math.Abs(own.z);
        if (x >= y && x >= z) return own.x >= 0 ? Vector3.right : Vector3.left;
        if (y >= z) return own.y >= 0 ? Vector3.up : Vector3.down;
        return own.z >= 0 ? Vector3.forward : Vector3.back;
    }

    bool IsUpright => Ground(To - From) == 0 && Ground(TargetVelocity) == 0;

    // Of all the shots straight up or down that arrive, the slowest.
    Shot Upright(bool fits)
    {
        if (!fits) return Refusal("out of reach: the target is straight above or below");
        return To.y > From.y ? ByHeightAbove(0) : Search((v, t) => v.y >= 0);
    }

    // After any time, a body has moved reach * its launch velocity + sag * gravity. Both are straight within a step.
    struct Step
    {
        public double Start, FirstReach, FirstSag, ReachRate, SagRate;
        public double Reach(double into) => FirstReach + ReachRate * into;
        public double Sag(double into) => FirstSag + SagRate * into;
    }

    // Each step, the velocity becomes keep * (velocity + gravity * dt).
    IEnumerable<Step> Steps()
    {
        double keep = 1 - (double)Damping * Dt;
        var step = new Step { ReachRate = keep, SagRate = keep * Dt };
        while (Dt > 0 && keep > 0 && step.Start < Longest)
        {
            yield return step;
            step = new Step
            {
                Start = step.Start + Dt,
                FirstReach = step.Reach(Dt),
                FirstSag = step.Sag(Dt),
                ReachRate = step.ReachRate * keep,
                SagRate = (step.SagRate + Dt) * keep,
            };
        }
    }

    // The launch that arrives so many seconds into this step.
    Vector3 Launch(Step step, double into) =>
        (To - From + TargetVelocity * (float)(step.Start + into) - Gravity * (float)step.Sag(into)) / (float)step.Reach(into);

    // Goes through the flight times until `isOver` changes. With `falling`, the shot must have topped out.
    Shot Search(Func<Vector3, double, bool> isOver, bool latest = false, bool falling = false)
    {
        Shot shot = Refusal("out of reach");
        bool? before = null;
        foreach (Step step in Steps())
        {
            before = before ?? isOver(Launch(step, 1e-7), 1e-7);
            bool now = isOver(Launch(step, Dt), step.Start + Dt);
            if (now != before)
            {
                double low = 0, high = Dt;
                for (int round = 0; round < 30; round++)
                {
                    double middle = (low + high) / 2;
                    if (isOver(Launch(step, middle), step.Start + middle) == now) high = middle;
                    else low = middle;
                }
                Vector3 velocity = Launch(step, high);
                bool rising = velocity.y * step.ReachRate + Gravity.y * (step.SagRate + Dt) > 0;
                if (velocity.magnitude < float.MaxValue && !(falling && rising))
                    shot = new Shot { Found = true, Velocity = velocity, Time = (float)(step.Start + high) };
                if (shot.Found && !latest) break;
            }
            before = now;
        }
        return shot;
    }

    static double Ground(Vector3 v) => Math.Sqrt((double)v.x * v.x + (double)v.z * v.z);

    static Shot Refusal(string reason) => new Shot { Reason = reason };
}
