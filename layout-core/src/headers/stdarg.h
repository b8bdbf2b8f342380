#ifndef __GNUC_VA_LIST
#define __GNUC_VA_LIST
typedef __builtin_va_list __gnuc_va_list;
#endif

/* A C library asks for the name above alone by defining __need___va_list. */
#ifdef __need___va_list
#undef __need___va_list
#elif !defined _STDARG_H
#if defined __MINGW32__ && __has_include_next(<stdarg.h>)
#include_next <stdarg.h>
#endif
#define _STDARG_H
#if !defined _VA_LIST_DEFINED && !defined _VA_LIST && !defined _VA_LIST_DECLARED
#define _VA_LIST_DEFINED
#define _VA_LIST
#define _VA_LIST_DECLARED
typedef __gnuc_va_list va_list;
#endif
#define va_start(...) __builtin_va_start(__VA_ARGS__)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define __va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)
#endif
