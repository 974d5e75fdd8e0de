// Sounds. Each is kept as mono samples, and a few voices are mixed. With no audio device nothing plays.
#include "app/gfx.h"
#include "app/samples.h"

#include <SDL.h>

#define VOICES 16
#define LONGEST (600 * SAMPLE_RATE)

typedef struct Voice {
    const Samples *samples; ///< Kept alive by the mixer's user values.
    int next;
    float volume;
} Voice;

typedef struct Mixer {
    bool tried;
    SDL_AudioDeviceID device;
    Voice voices[VOICES];
    int turn;
} Mixer;

/// gfx.decode_sound(bytes of a WAV file): its samples, or nothing.
static int gfx_decode_sound(lua_State *L)
{
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    SDL_AudioSpec spec;
    Uint8 *data;
    Uint32 length;
    SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict");
    if (size > 1U << 28 || !SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), true, &spec, &data, &length)) return 0;
    double seconds = 8.0 * length / SDL_AUDIO_BITSIZE(spec.format) / spec.channels / spec.freq;
    SDL_AudioStream *stream =
        seconds * SAMPLE_RATE <= LONGEST
            ? SDL_NewAudioStream(spec.format, spec.channels, spec.freq, AUDIO_F32SYS, 1, SAMPLE_RATE)
            : NULL;
    bool converted = stream && SDL_AudioStreamPut(stream, data, (int)length) == 0 && SDL_AudioStreamFlush(stream) == 0;
    SDL_FreeWAV(data);
    if (converted) {
        Samples *self = push_samples(L, SDL_AudioStreamAvailable(stream) / (int)sizeof(float));
        SDL_AudioStreamGet(stream, self->values, self->count * (int)sizeof(float));
    }
    SDL_FreeAudioStream(stream);
    return converted;
}

static void mix(void *context, Uint8 *stream, int bytes)
{
    Mixer *mixer = context;
    float *out = (float *)stream;
    for (int i = 0; i < bytes / (int)sizeof(float); i++) {
        float sum = 0;
        for (Voice *voice = mixer->voices; voice < mixer->voices + VOICES; voice++)
            if (voice->samples && voice->next < voice->samples->count)
                sum += voice->volume * voice->samples->values[voice->next++];
        out[i] = (float)clamp(sum, -1, 1);
    }
}

/// gfx.play(samples, volume): true if there is a device to hear it on.
static int gfx_play(lua_State *L)
{
    Mixer *mixer = lua_touserdata(L, lua_upvalueindex(1));
    Voice voice = {luaL_checkudata(L, 1, SAMPLES), 0, (float)clamp(luaL_checknumber(L, 2), 0, 1)};
    if (!mixer->tried && SDL_WasInit(SDL_INIT_VIDEO) && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                                .format = AUDIO_F32SYS,
                                .channels = 1,
                                .samples = 512,
                                .callback = mix,
                                .userdata = mixer};
        mixer->device = SDL_GetNumAudioDevices(false) != 0 ? SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0) : 0;
        SDL_PauseAudioDevice(mixer->device, false);
    }
    mixer->tried = true;
    if (mixer->device) {
        mixer->turn = (mixer->turn + 1) % VOICES;
        SDL_LockAudioDevice(mixer->device);
        mixer->voices[mixer->turn] = voice;
        SDL_UnlockAudioDevice(mixer->device);
        lua_pushvalue(L, 1);
        lua_setiuservalue(L, lua_upvalueindex(1), mixer->turn + 1);
    }
    lua_pushboolean(L, mixer->device != 0);
    return 1;
}

// The device closes with the window.
void open_sounds(lua_State *L)
{
    *(Mixer *)lua_newuserdatauv(L, sizeof(Mixer), VOICES) = (Mixer){0};
    luaL_setfuncs(L, (const luaL_Reg[]){{"decode_sound", gfx_decode_sound}, {"play", gfx_play}, {NULL, NULL}}, 1);
}
