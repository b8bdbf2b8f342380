/* The vector types of every x86 intrinsics header. Their functions have no symbols to bind, and are left out. */
#ifndef __C_LAYOUT_X86INTRIN_H
#define __C_LAYOUT_X86INTRIN_H

#if defined _MSC_VER && !defined __clang__

/* MSVC makes records of them, whose alignment no packing lowers. */
#define __C_LAYOUT_VECTOR(name, element, size) \
    typedef union __declspec(align(size)) name { element __lanes[size / sizeof(element)]; } name;
#elif defined __clang__
#define __C_LAYOUT_VECTOR(name, element, size) \
    typedef element name __attribute__((__vector_size__(size), __aligned__(size))); \
    typedef element name##_u __attribute__((__vector_size__(size), __aligned__(1)));
#else
#define __C_LAYOUT_VECTOR(name, element, size) \
    typedef element name __attribute__((__vector_size__(size))); \
    typedef element name##_u __attribute__((__vector_size__(size), __aligned__(1)));
#endif

#ifdef __clang__
__C_LAYOUT_VECTOR(__m64, long long, 8)
#else
__C_LAYOUT_VECTOR(__m64, int, 8)
#endif
__C_LAYOUT_VECTOR(__m128, float, 16)
__C_LAYOUT_VECTOR(__m128d, double, 16)
__C_LAYOUT_VECTOR(__m128i, long long, 16)
__C_LAYOUT_VECTOR(__m256, float, 32)
__C_LAYOUT_VECTOR(__m256d, double, 32)
__C_LAYOUT_VECTOR(__m256i, long long, 32)
__C_LAYOUT_VECTOR(__m512, float, 64)
__C_LAYOUT_VECTOR(__m512d, double, 64)
__C_LAYOUT_VECTOR(__m512i, long long, 64)
#undef __C_LAYOUT_VECTOR

typedef unsigned char __mmask8;
typedef unsigned short __mmask16;
typedef unsigned int __mmask32;
typedef unsigned long long __mmask64;

#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

#endif
