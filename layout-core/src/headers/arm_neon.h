/* The vector types of NEON. Its functions have no symbols to bind, and are left out. */
#ifndef _ARM_NEON_H_
#define _ARM_NEON_H_

#include <stdint.h>

typedef float float32_t;

#define __C_LAYOUT_VECTOR(name, element, size) \
    typedef element name##_t __attribute__((__vector_size__(size))); \
    typedef struct name##x2_t { name##_t val[2]; } name##x2_t; \
    typedef struct name##x3_t { name##_t val[3]; } name##x3_t; \
    typedef struct name##x4_t { name##_t val[4]; } name##x4_t;

__C_LAYOUT_VECTOR(int8x8, int8_t, 8)
__C_LAYOUT_VECTOR(int8x16, int8_t, 16)
__C_LAYOUT_VECTOR(int16x4, int16_t, 8)
__C_LAYOUT_VECTOR(int16x8, int16_t, 16)
__C_LAYOUT_VECTOR(int32x2, int32_t, 8)
__C_LAYOUT_VECTOR(int32x4, int32_t, 16)
__C_LAYOUT_VECTOR(int64x1, int64_t, 8)
__C_LAYOUT_VECTOR(int64x2, int64_t, 16)
__C_LAYOUT_VECTOR(uint8x8, uint8_t, 8)
__C_LAYOUT_VECTOR(uint8x16, uint8_t, 16)
__C_LAYOUT_VECTOR(uint16x4, uint16_t, 8)
__C_LAYOUT_VECTOR(uint16x8, uint16_t, 16)
__C_LAYOUT_VECTOR(uint32x2, uint32_t, 8)
__C_LAYOUT_VECTOR(uint32x4, uint32_t, 16)
__C_LAYOUT_VECTOR(uint64x1, uint64_t, 8)
__C_LAYOUT_VECTOR(uint64x2, uint64_t, 16)
__C_LAYOUT_VECTOR(float32x2, float32_t, 8)
__C_LAYOUT_VECTOR(float32x4, float32_t, 16)
#ifdef __aarch64__
typedef double float64_t;
__C_LAYOUT_VECTOR(float64x1, float64_t, 8)
__C_LAYOUT_VECTOR(float64x2, float64_t, 16)
#endif
#undef __C_LAYOUT_VECTOR

#endif
