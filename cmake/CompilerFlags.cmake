# Every flag that we give a compiler. The rest of the build asks for them by what they are for.
set(LIFESCOPE_SANITIZER "" CACHE STRING "address, thread, fuzzer or nothing")
option(LIFESCOPE_QUICK_REBUILDS "Compile each file alone, lightly optimised, and link with lld" OFF)

# These three apply to every target that is defined afterwards, in this folder and below.
function(warn_strictly)
  if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj /permissive- /Zc:preprocessor $<$<BOOL:${LIFESCOPE_WERROR}>:/WX>)
    return()
  endif()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wimplicit-fallthrough
                      -Wno-missing-field-initializers $<$<BOOL:${LIFESCOPE_WERROR}>:-Werror>)
  # GCC 12 sees overlaps in std::string's operator+ that are not there (GCC bug 105329).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # GCC 14 takes the union in the iterators of abseil's hash tables to be uninitialised, and a span of
  # static data to dangle if a temporary gave it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
    add_compile_options(-Wno-maybe-uninitialized -Wno-dangling-reference)
  endif()
endfunction()

function(apply_sanitizer)
  if(LIFESCOPE_SANITIZER STREQUAL "thread")
    set(flags -fsanitize=thread)
    add_compile_definitions(LIFESCOPE_SANITIZE_THREAD)
  elseif(LIFESCOPE_SANITIZER MATCHES "^(address|fuzzer)$")
    set(flags -fsanitize=address,undefined -fno-sanitize-recover=all
              $<$<STREQUAL:${LIFESCOPE_SANITIZER},fuzzer>:-fsanitize=fuzzer-no-link>)
    add_compile_definitions(LIFESCOPE_SANITIZE_ADDRESS _GLIBCXX_ASSERTIONS)
  elseif(LIFESCOPE_SANITIZER)
    message(FATAL_ERROR "LIFESCOPE_SANITIZER must be address, thread, fuzzer or nothing")
  else()
    return()
  endif()
  # Under a sanitizer, GCC takes a std::stop_source to be uninitialised as it is constructed.
  add_compile_options(-O1 -g1 ${flags} $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_link_options(${flags} $<$<CXX_COMPILER_ID:Clang>:-fuse-ld=lld>)
endfunction()

function(apply_quick_rebuilds)
  if(LIFESCOPE_QUICK_REBUILDS)
    add_compile_options(-O1 -g1)
    add_link_options(-fuse-ld=lld)
  endif()
endfunction()

# For targets whose time to compile is mostly that of the headers named, such as Qt's or GoogleTest's.
function(share_headers target)
  if(LIFESCOPE_QUICK_REBUILDS)
    target_precompile_headers(${target} PRIVATE <chrono> <filesystem> <functional> <map> <stop_token>
                              <absl/status/statusor.h> ${ARGN})
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 24)
  endif()
endfunction()

if(LIFESCOPE_SANITIZER MATCHES "^(address|fuzzer)$")
  # UBSan's check of every pointer is a third of the time to compile a test. AddressSanitizer still
  # sees any access that is out of bounds.
  set(NO_POINTER_CHECKS -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  # Those checks and this one would put each of a kernel's vectors on the stack.
  set(VECTORS_IN_REGISTERS ${NO_POINTER_CHECKS} -fno-sanitize-address-use-after-scope)
endif()

# This build uses Clang, whose ThreadSanitizer is faster than that of GCC 12.
if(LIFESCOPE_SANITIZER STREQUAL "thread")
  # The bit kernels touch only finished leaves, their own stack and the strips that TileGroup shows.
  set(UNWATCHED_FOR_RACES -fno-sanitize=thread)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir
                  OUTPUT_VARIABLE runtimes OUTPUT_STRIP_TRAILING_WHITESPACE)
  # For a program that replaces operator new, which Clang's static runtime does not allow.
  set(OWN_OPERATOR_NEW -shared-libsan LINKER:-rpath,${runtimes})
  # The environments of a Python that imports our module, and of a build that links our library.
  set(SANITIZER_FOR_PYTHON LD_PRELOAD=${runtimes}/libclang_rt.tsan-${CMAKE_SYSTEM_PROCESSOR}.so)
  set(SANITIZER_FOR_USERS CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=-fsanitize=thread)
endif()

if(NOT MSVC)
  set(LIGHT_OPTIMISATION -O1)
  # For code whose speed matters little. Under a sanitizer, any optimisation at all takes two or three
  # times as long to compile.
  set(QUICK_COMPILATION $<IF:$<CONFIG:None,Debug>,-O0,-O1>)
  set(FUZZER_LINKING -fsanitize=fuzzer)
endif()
# Position-independent code that may still inline its own functions.
set(FAST_SHARED_CODE $<$<AND:$<PLATFORM_ID:Linux>,$<CXX_COMPILER_ID:GNU,Clang>>:-fno-semantic-interposition>)
# A module that exports none of the archives in it, so that they cannot clash with another's copies.
set(HIDE_LINKED_ARCHIVES $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(MINGW)
  # GCC cannot align the stack for AVX on Windows, but spills vectors as if it had (GCC bug 54412).
  set(SAFE_VECTOR_SPILLS $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  # For what must run with none of the compiler's DLLs beside it.
  set(SELF_CONTAINED -static)
  set(WINDOWS_PROGRAM LINKER:--stack,16777216)
elseif(MSVC)
  set(WINDOWS_PROGRAM /STACK:16777216 /MANIFEST:NO)
endif()

# libc++ before version 20 has std::stop_token only on request, and the public headers use it.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #include <version>
  #if !defined(_LIBCPP_VERSION) || _LIBCPP_VERSION >= 200000
  #error
  #endif
  int main() {}" LIFESCOPE_HAS_EARLY_LIBCXX)
set(STOP_TOKEN_SUPPORT $<$<BOOL:${LIFESCOPE_HAS_EARLY_LIBCXX}>:-fexperimental-library>)
check_cxx_source_compiles("
  #include <version>
  #if !defined(_LIBCPP_VERSION) || _LIBCPP_VERSION >= 180000
  #error
  #endif
  int main() {}" LIFESCOPE_LACKS_STOP_TOKEN)
if(LIFESCOPE_LACKS_STOP_TOKEN)
  message(FATAL_ERROR "Lifescope needs std::stop_token, which libc++ has from version 18. On macOS, use a recent Xcode or Homebrew's LLVM.")
endif()
