//! What is known about flags, as text. A last `*` stands for anything.

/// The flags that take a value: in the next word, after `=`, or with `*` joined to the flag.
pub(super) const WITH_VALUES: &str = "-I* -D* -U* -isystem* -iquote* -idirafter* -include* -imacros* \
    --sysroot -isysroot* -x* -F* -iframework* --include --include-directory --target -target -arch /I* /D* \
    /U* /FI* -imsvc* /imsvc* -external:I* /external:I* -framework -Xlinker -Xassembler -L* -l* -o -z -MF \
    -MT -MQ --param";

/// The flags whose only effect on a header is on macros: `-NAME` undefines one.
pub(super) const WITH_MACROS: &str = "\
-O -O1 -O2 -O3 -Os -Oz -Og -Ofast: __OPTIMIZE__ -__OPTIMIZE_SIZE__ -__NO_INLINE__
-Os -Oz: __OPTIMIZE_SIZE__
-O0: -__OPTIMIZE__ -__OPTIMIZE_SIZE__ __NO_INLINE__
-fno-inline: __NO_INLINE__
-Ofast -ffast-math: __FAST_MATH__ __NO_MATH_ERRNO__ __FINITE_MATH_ONLY__
-ffinite-math-only: __FINITE_MATH_ONLY__
-fno-math-errno: __NO_MATH_ERRNO__
-pthread -fopenmp: _REENTRANT
-fopenmp: _OPENMP=201511
-fblocks: __BLOCKS__
-fno-blocks: -__BLOCKS__
-mcx16: __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16
-mfpmath=sse: __FLT_EVAL_METHOD__=0 __FLT_EVAL_METHOD_TS_18661_3__=0 __SSE_MATH__
-mthreads: _MT
-municode: UNICODE
-fPIC -fPIE: __PIC__=2 __pic__=2
-fpic -fpie: __PIC__ __pic__
-fPIE: __PIE__=2 __pie__=2
-fpie: __PIE__ __pie__
-fPIC -fpic -fno-PIC -fno-pic -fno-PIE -fno-pie: -__PIE__ -__pie__
-fno-PIC -fno-pic -fno-PIE -fno-pie: -__PIC__ -__pic__
-fstack-protector: __SSP__
-fstack-protector-all: __SSP_ALL__=2
-fstack-protector-strong: __SSP_STRONG__=3
-fcf-protection -fcf-protection=full: __CET__=3
-fsanitize=address* -fsanitize=undefined,address: __SANITIZE_ADDRESS__
-fsanitize=thread*: __SANITIZE_THREAD__
-fexceptions: __EXCEPTIONS
-fno-exceptions: -__EXCEPTIONS -__cpp_exceptions
-fno-rtti: -__GXX_RTTI -__cpp_rtti
-fgnu89-inline: __GNUC_GNU_INLINE__ -__GNUC_STDC_INLINE__
/MT /MTd /MD /MDd: _MT
/MD /MDd: _DLL
/Zc:__cplusplus: __cplusplus=_MSVC_LANG
/MTd /MDd: _DEBUG";

/// The flags that change no declaration, with or without `no-`.
pub(super) const HARMLESS: &str = "-W* -w -g* -pedantic* -pipe -c -v -E -P -H -M -MM -MD -MMD -MP -MG -Q* \
    -s -pg -static* -shared* -pie -no-pie -rdynamic -nostdlib -nostartfiles -nodefaultlibs --coverage \
    -save-temps* -fsyntax-only -fdiagnostics-* -fcolor-diagnostics -fmessage-length=* -fmax-errors=* \
    -ferror-limit=* -ffunction-sections -fdata-sections -fomit-frame-pointer -fstrict-aliasing \
    -fstrict-overflow -fwrapv -ftrapv -fcommon -fvisibility* -fbuiltin* -finline* -funroll-* -flto* \
    -ffat-lto-objects -fuse-* -fplt -fident -fasynchronous-unwind-tables -funwind-tables -fstack-protector* \
    -fstack-clash-protection -fstack-check* -fstack-usage -fcf-protection* -fdebug-* -ffile-prefix-map=* \
    -fmacro-prefix-map=* -fprofile-* -ftest-coverage -fcoverage-* -fsemantic-interposition \
    -fdelete-null-pointer-checks -foptimize-sibling-calls -ftree-* -fvectorize -fmerge-* \
    -fstrict-flex-arrays* -ftrivial-auto-var-init=* -fzero-* -ffp-contract=* -ffast-math -fmath-errno \
    -ftrapping-math -frounding-math -fsigned-zeros -fexcess-precision=* -fsanitize=undefined \
    -fsanitize=leak -fsanitize=fuzzer* -fsanitize-* -frtti -fthreadsafe-statics -fpermissive -fanalyzer \
    -fdollars-in-identifiers  -fembed-bitcode* -ftls-model=* -frandom-seed=* -fopenmp-simd \
    -finput-charset=UTF-8 -finput-charset=utf-8 -fexec-charset=UTF-8 -fexec-charset=utf-8 -mtune=* \
    -mcmodel=* -mred-zone -momit-leaf-frame-pointer -mstackrealign -mbranch-protection=* -mrelax \
    -moutline-atomics -mindirect-branch* -mfunction-return=* -mretpoline -mwindows -mconsole -mlong-calls \
    -mthumb-interwork -msave-restore  -mstack-protector-* -mvzeroupper -mbig-obj -fdeclspec -Z7 -Zi -Brepro \
    -EH*  -utf-8 /nologo -nologo /W* /w* /O* /Z7 /Zi /ZI /EH* /GS* /GL* /Gy* /Gw* /GF /Gd /FS /MP* /RTC* \
    /utf-8 /bigobj /c /permissive* /sdl* /fp:* /guard:* /external:W* /Zc:inline /Zc:preprocessor \
    /Zc:wchar_t";

/// The ends of the options of `target` and `optimize` that change a layout or how values are passed.
pub(super) const ABI_OPTIONS: &str = "pack-struct short-enums short-wchar struct-return general-regs-only \
    no-sse no-sse2 no-mmx no-x87 no-80387 soft-float no-hard-float nofp nothing no-fpregs no-fp-armv8";
