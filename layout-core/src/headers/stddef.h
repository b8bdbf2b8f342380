/* A C library may ask for single pieces by defining __need_size_t and the like. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && !defined __need_wint_t \
    && !defined __need_NULL && !defined __need_offsetof && !defined __need_max_align_t && !defined __need_rsize_t
#if defined __MINGW32__ && __has_include_next(<stddef.h>)
#include_next <stddef.h>
#endif
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL
#define __need_offsetof
#if __STDC_VERSION__ >= 201112L || __cplusplus >= 201103L || defined _MSC_VER
#define __need_max_align_t
#endif
#ifndef _STDDEF_H
#define _STDDEF_H
#if __cplusplus >= 201103L || defined _MSVC_LANG
typedef decltype(nullptr) nullptr_t;
#elif __STDC_VERSION__ >= 202311L
typedef typeof(nullptr) nullptr_t;
#endif
#endif
#endif

/* The guards are the ones that C libraries test before they declare these types themselves. */
#if defined __need_size_t && !defined _SIZE_T && !defined _SIZE_T_DEFINED && !defined _SIZE_T_DECLARED
#define _SIZE_T
#define _SIZE_T_DEFINED
#define _SIZE_T_DECLARED
typedef __SIZE_TYPE__ size_t;
#endif

#if defined __need_rsize_t && !defined _RSIZE_T
#define _RSIZE_T
typedef __SIZE_TYPE__ rsize_t;
#endif

#if defined __need_ptrdiff_t && !defined _PTRDIFF_T && !defined _PTRDIFF_T_ && !defined _PTRDIFF_T_DECLARED
#define _PTRDIFF_T
#define _PTRDIFF_T_
#define _PTRDIFF_T_DECLARED
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

#if defined __need_wchar_t && !defined _WCHAR_T && !defined _WCHAR_T_DEFINED && !defined _WCHAR_T_DECLARED
#define _WCHAR_T
#define _WCHAR_T_DEFINED
#define _WCHAR_T_DECLARED
#ifndef __cplusplus
typedef __WCHAR_TYPE__ wchar_t;
#endif
#endif

#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#ifdef __cplusplus
#define NULL 0
#else
#define NULL ((void *)0)
#endif
#endif

#ifdef __need_offsetof
#undef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif

#if defined __need_max_align_t && !defined _GCC_MAX_ALIGN_T && !defined __CLANG_MAX_ALIGN_T_DEFINED
#define _GCC_MAX_ALIGN_T
#define __CLANG_MAX_ALIGN_T_DEFINED
#if defined _MSC_VER
typedef double max_align_t;
#elif defined __APPLE__
typedef long double max_align_t;
#elif defined __clang__
typedef struct {
    long long __clang_max_align_nonce1 __attribute__((__aligned__(__alignof__(long long))));
    long double __clang_max_align_nonce2 __attribute__((__aligned__(__alignof__(long double))));
} max_align_t;
#else
typedef struct {
    long long __max_align_ll __attribute__((__aligned__(__alignof__(long long))));
    long double __max_align_ld __attribute__((__aligned__(__alignof__(long double))));
#ifdef __i386__
    __float128 __max_align_f128 __attribute__((__aligned__(__alignof__(__float128))));
#endif
} max_align_t;
#endif
#endif

#undef __need_size_t
#undef __need_rsize_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
#undef __need_offsetof
#undef __need_max_align_t
