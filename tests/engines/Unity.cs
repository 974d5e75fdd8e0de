// The least of Unity's types that Aim.cs needs, and the runner of aim_files.lua. It steps as PhysX's source does.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 left => new Vector3(-1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 back => new Vector3(0, 0, -1);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public static Vector3 operator /(Vector3 a, float k) => new Vector3(a.x / k, a.y / k, a.z / k);
        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public struct Quaternion
    {
        Vector3 axis;
        float w;
        public static Quaternion AngleAxis(float degrees, Vector3 axis) =>
            new Quaternion { axis = axis * (float)Math.Sin(degrees * Math.PI / 360), w = (float)Math.Cos(degrees * Math.PI / 360) };
        public static Quaternion Inverse(Quaternion q) => new Quaternion { axis = q.axis * -1, w = q.w };
        public static Vector3 operator *(Quaternion q, Vector3 v) =>
            v + Vector3.Cross(q.axis, Vector3.Cross(q.axis, v) + v * q.w) * 2;
    }

    public static class Physics { public static Vector3 gravity; }
    public static class Time { public static float fixedDeltaTime; }
}

static class Runner
{
    static string Text(Vector3 v) => $" {v.x:R} {v.y:R} {v.z:R}";

    static Vector3 Fly(Aim aim, Aim.Shot shot)
    {
        Vector3 place = aim.From, velocity = shot.Velocity;
        for (double left = shot.Time; left > 0; left -= aim.Dt)
        {
            velocity = (velocity + aim.Gravity * aim.Dt) * Math.Max(0, 1 - aim.Damping * aim.Dt);
            place += velocity * (float)Math.Min(aim.Dt, left);
        }
        return place;
    }

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        foreach (string line in File.ReadLines("shots.txt"))
        {
            string pick = line.Split(' ')[0];
            float[] n = line.Split(' ').Skip(1).Select(float.Parse).ToArray();
            Func<int, Vector3> at = i => new Vector3(n[i], n[i + 1], n[i + 2]);
            Time.fixedDeltaTime = n[2];
            Physics.gravity = Vector3.down * n[4];
            var aim = new Aim(at(5), at(8)) { Damping = n[3], TargetVelocity = at(11) };
            Aim.Shot shot = pick == "speed" ? aim.BySpeed(n[0], n[1] == 1)
                : pick == "angle" ? aim.ByAngle(n[0])
                : pick == "time" ? aim.ByTime(n[0])
                : pick == "above" ? aim.ByHeightAbove(n[0])
                : aim.ByGroundSpeed(n[0]);
            Vector3 face = Aim.Face(at(14), Quaternion.AngleAxis(n[20] * 180 / (float)Math.PI, at(17)));
            Console.WriteLine("SHOT " + (shot.Found ? 1 : 0) + Text(shot.Velocity) + $" {shot.Time:R}"
                + Text(aim.Points(shot.Velocity, shot.Time).Last()) + Text(Fly(aim, shot)) + Text(face));
        }
    }
}
