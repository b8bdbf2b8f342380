//! What is known about flags, as text. A last `*` stands for anything.

/// The flags that take a value: in the next word, after `=`, or with `*` joined to the flag.
pub(super) const WITH_VALUES: &str = "-I* -D* -U* -isystem* -iquote* -idirafter* -include* -imacros* \
    --sysroot -isysroot* -x* -FI* -F* -iframework* --include --include-directory --target -target -arch /I* /D* \
    /U* /FI* -imsvc* /imsvc* -external:I* /external:I* -framework -Xlinker -Xassembler -L* -l* -o -z -MF \
    -MT -MQ --param";

/// The flags whose only effect on a header is on macros: `-NAME` undefines one.
pub(super) const WITH_MACROS: &str = "\
-O -O1 -O2 -O3 -O4 -Os -Oz -Og -Ofast: __OPTIMIZE__ -__OPTIMIZE_SIZE__ -__NO_INLINE__
-Os -Oz: __OPTIMIZE_SIZE__
-O0: -__OPTIMIZE__ -__OPTIMIZE_SIZE__ __NO_INLINE__
-fno-inline: __NO_INLINE__
-fno-fast-math: -__FAST_MATH__ -__NO_MATH_ERRNO__ __FINITE_MATH_ONLY__=0
-fno-finite-math-only: -__FAST_MATH__ __FINITE_MATH_ONLY__=0
-fmath-errno: -__FAST_MATH__ -__NO_MATH_ERRNO__
-Ofast -ffast-math: __FAST_MATH__ __NO_MATH_ERRNO__ __FINITE_MATH_ONLY__
-ffinite-math-only: __FINITE_MATH_ONLY__
-fno-math-errno: __NO_MATH_ERRNO__
-pthread -fopenmp: _REENTRANT
-fopenmp: _OPENMP=201511
-fblocks: __BLOCKS__
-fno-blocks: -__BLOCKS__
-mcx16: __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16
-mbranch-protection=standard: __ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT
-mthreads: _MT
-municode: UNICODE
-fPIC -fPIE: __PIC__=2 __pic__=2
-fpic -fpie: __PIC__ __pic__
-fPIE: __PIE__=2 __pie__=2
-fpie: __PIE__ __pie__
-fPIC -fpic -fno-PIC -fno-pic -fno-PIE -fno-pie: -__PIE__ -__pie__
-fno-PIC -fno-pic -fno-PIE -fno-pie: -__PIC__ -__pic__
-fstack-protector* -fno-stack-protector: -__SSP__ -__SSP_ALL__ -__SSP_STRONG__
-fstack-protector: __SSP__
-fstack-protector-all: __SSP_ALL__=2
-fstack-protector-strong: __SSP_STRONG__=3
-fcf-protection -fcf-protection=full: __CET__=3
-fcf-protection=branch: __CET__
-fcf-protection=return: __CET__=2
-fcf-protection=none: -__CET__
-fexceptions: __EXCEPTIONS
-fno-exceptions: -__EXCEPTIONS -__cpp_exceptions
-fno-rtti: -__GXX_RTTI -__cpp_rtti
-fgnu89-inline: __GNUC_GNU_INLINE__ -__GNUC_STDC_INLINE__";

/// The sanitizers that change no declaration. `dataflow` renames symbols.
pub(super) const SANITIZERS: &str = "address hwaddress kernel-address kernel-hwaddress thread memory leak \
    undefined fuzzer* cfi* safe-stack shadow-call-stack alignment bool bounds* builtin enum float-* function \
    implicit-* integer* local-bounds nonnull-attribute null* object-size pointer-* return* shift* \
    signed-integer-overflow unreachable unsigned-* vla-bound vptr";

/// The flags that change no declaration, with or without `no-`.
pub(super) const HARMLESS: &str = "-W* -w -g* -pedantic* -pipe -c -v -E -P -H -M -MM -MD -MMD -MP -MG -Q* -s \
    -pg -static* -shared* -pie -no-pie -rdynamic -nostdlib -nostartfiles -nodefaultlibs --coverage \
    -save-temps* -fsyntax-only -fdiagnostics-* -fcolor-diagnostics -fmessage-length=* -fmax-errors=* \
    -ferror-limit=* -ffunction-sections -fdata-sections -fomit-frame-pointer -fstrict-aliasing \
    -fstrict-overflow -fwrapv -ftrapv -fcommon -fvisibility* -fbuiltin* -finline* -funroll-* -flto* \
    -ffat-lto-objects -fuse-* -fplt -fident -fasynchronous-unwind-tables -funwind-tables -fstack-protector* \
    -fstack-clash-protection -fstack-check* -fstack-usage -fcf-protection* -fdebug-* -ffile-prefix-map=* \
    -fmacro-prefix-map=* -fprofile-* -ftest-coverage -fcoverage-* -fsemantic-interposition \
    -fdelete-null-pointer-checks -foptimize-sibling-calls -ftree-* -fvectorize -fmerge-* -fstrict-flex-arrays* \
    -ftrivial-auto-var-init=* -fzero-* -ffp-contract=* -ffast-math -fmath-errno -ftrapping-math \
    -frounding-math -fsigned-zeros -fexcess-precision=* -frtti -fthreadsafe-statics -fpermissive -fanalyzer \
    -fdollars-in-identifiers -fembed-bitcode* -ftls-model=* -frandom-seed=* -fopenmp-simd \
    -finput-charset=UTF-8 -finput-charset=utf-8 -fexec-charset=UTF-8 -fexec-charset=utf-8 -mtune=* -mcmodel=* \
    -mred-zone -momit-leaf-frame-pointer -mstackrealign -mbranch-protection=* -mrelax -moutline-atomics \
    -mindirect-branch* -mfunction-return=* -mretpoline -mwindows -mconsole -mlong-calls -mthumb-interwork \
    -msave-restore -mstack-protector-* -mvzeroupper -mbig-obj -fdeclspec -fsanitize-recover* -fsanitize-trap* \
    -fsanitize-coverage* -fsanitize-undefined-* -fsanitize-address-use-* -fsanitize-memory-* -fsanitize-cfi-* \
    -fsanitize-ignorelist=* -fsanitize-blacklist=* -fsanitize-link-* -fsanitize-minimal-runtime \
    -falign-functions* -falign-jumps* -falign-labels* -falign-loops* -fipa-* -floop-* -fgraphite* \
    -fdevirtualize* -fslp-vectorize -fjump-tables -faddrsig -fgnu-unique -fwrapv-pointer -fstrict-enums \
    -fwhole-program-vtables -fpatchable-function-entry=* -fsplit-stack -fstack-size-section \
    -frecord-gcc-switches -fcanon-prefix-map -fcanonical-system-headers -no-canonical-prefixes -ftime-* \
    -fverbose-asm -fshow-column -fansi-escape-codes -ftemplate-depth* -fconstexpr-* -ffixed-x18 -nostdlib++ \
    -mtls-dialect=* -mfentry -mbackchain -mprefer-vector-width=* -mharden-sls=* -mfix-cortex-* \
    -specs=/usr/lib/rpm/redhat/redhat-hardened-* -specs=/usr/lib/rpm/redhat/redhat-annobin-* \
    -specs=nosys.specs --specs=nosys.specs";

/// The ends of the options of `target` and `optimize` that change a layout or how values are passed.
pub(super) const ABI_OPTIONS: &str = "pack-struct short-enums short-wchar struct-return general-regs-only \
    no-sse no-sse2 no-mmx no-x87 no-80387 soft-float no-hard-float nofp nothing no-fpregs no-fp-armv8";
