//! The attributes that are known to change no layout, type, calling convention or symbol.

/// Each name has a space on both sides. GNU, standard, clang and `__declspec` names are mixed. Whoever asks
/// about `target` or `optimize` must look at its options too.
const HARMLESS: &str = " \
    nothrow leaf nonnull pure const __const malloc warn_unused_result deprecated unavailable unused used format \
    format_arg access alloc_size alloc_align always_inline gnu_inline artificial visibility dllimport \
    dllexport weak cold hot sentinel returns_twice returns_nonnull noinline may_alias nonstring warning \
    error section retain constructor destructor cleanup alias ifunc weakref common nocommon noinit \
    persistent progmem tls_model selectany shared externally_visible flatten noclone noipa no_icf noplt optimize \
    target target_clones target_version simd assume_aligned designated_init warn_if_not_aligned warn_unused \
    no_instrument_function no_profile_instrument_function no_reorder no_sanitize no_sanitize_address \
    no_address_safety_analysis no_sanitize_thread no_sanitize_undefined no_sanitize_memory \
    no_sanitize_coverage no_split_stack no_stack_limit no_stack_protector stack_protect \
    patchable_function_entry zero_call_used_regs tainted_args uninitialized fallthrough fd_arg fd_arg_read \
    fd_arg_write null_terminated_string_arg nonnull_if_nonzero strict_flex_array counted_by \
    counted_by_or_null sized_by sized_by_or_null flag_enum expected_throw symver ms_hook_prologue \
    force_align_arg_pointer nocf_check cf_check indirect_branch function_return indirect_return fentry_name \
    fentry_section nodirect_extern_access long_call short_call longcall shortcall near far naked \
    init_priority abi_tag btf_decl_tag btf_type_tag preserve_access_index assume musttail \
    nodiscard maybe_unused likely unlikely carries_dependency reproducible unsequenced indeterminate \
    availability annotate annotate_type analyzer_noreturn nodebug noescape nomerge noduplicate convergent \
    optnone minsize min_vector_width not_tail_called disable_tail_calls weak_import \
    exclude_from_explicit_instantiation standalone_debug type_visibility lto_visibility_public \
    enum_extensibility external_source_symbol diagnose_if diagnose_as_builtin enable_if callback \
    format_matches argument_with_type_tag pointer_with_type_tag type_tag_for_datatype lifetimebound \
    lifetime_capture_by reinitializes no_destroy always_destroy require_constant_initialization \
    no_builtin preferred_name preferred_type using_if_exists unsafe_buffer_usage noderef \
    nonblocking nonallocating blocking allocating speculative_load_hardening no_speculative_load_hardening \
    disable_sanitizer_instrumentation cfi_canonical_jump_table cfi_unchecked_callee no_randomize_layout \
    xray_always_instrument xray_never_instrument xray_log_args loader_uninitialized align_value \
    import_module export_name acquire_handle release_handle use_handle ownership_holds ownership_returns \
    ownership_takes capability shared_capability lockable scoped_lockable guarded_by pt_guarded_by \
    guarded_var pt_guarded_var acquired_after acquired_before requires_capability \
    requires_shared_capability acquire_capability acquire_shared_capability release_capability \
    release_shared_capability release_generic_capability try_acquire_capability \
    try_acquire_shared_capability assert_capability assert_shared_capability locks_excluded lock_returned \
    exclusive_lock_function shared_lock_function exclusive_trylock_function shared_trylock_function \
    unlock_function exclusive_locks_required shared_locks_required assert_exclusive_lock \
    assert_shared_lock no_thread_safety_analysis consumable callable_when param_typestate return_typestate \
    set_typestate test_typestate cf_audited_transfer cf_unknown_transfer cf_consumed cf_returns_retained \
    cf_returns_not_retained ns_consumed ns_returns_retained ns_returns_not_retained ns_error_domain \
    os_consumed os_returns_retained os_returns_not_retained objc_bridge objc_bridge_mutable \
    objc_bridge_related objc_boxable NSObject swift_name swift_private swift_attr swift_newtype \
    swift_wrapper swift_error swift_bridge swift_async swift_async_name swift_async_error mig_server_routine \
    noalias restrict novtable uuid allocate allocator code_seg safebuffers spectre guard \
    no_init_all strict_gs_check jitintrinsic intrin_type empty_bases forceinline intrinsic \
    ";

/// An attribute's name without the underscores that may surround it.
pub(super) fn bare(name: &str) -> &str {
    match name.as_bytes() {
        [b'_', b'_', _, .., b'_', b'_'] => &name[2..name.len() - 2],
        _ => name,
    }
}

pub(super) fn is_harmless(name: &str) -> bool {
    HARMLESS.contains(&format!(" {} ", bare(name)))
}
