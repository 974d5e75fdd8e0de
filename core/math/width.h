// The widths of vector that there is code for. Width w has 2 << w lanes.
#pragma once

typedef enum Width { WIDTH_PORTABLE, WIDTH_AVX2, WIDTH_AVX512 } Width;

/// The widest that this processor has.
static inline Width widest(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) return WIDTH_AVX512;
    if (__builtin_cpu_supports("avx2")) return WIDTH_AVX2;
#endif
    return WIDTH_PORTABLE;
}
