#pragma once

// All that Lifescope asks of a compiler beyond standard C++. Each has a stand-in for compilers that
// lack it. Defining LIFESCOPE_STANDARD_CXX chooses the stand-ins.

#if defined(__GNUC__) && !defined(LIFESCOPE_STANDARD_CXX)

#define LIFESCOPE_PRAGMA(text) _Pragma(#text)
// Goes before a loop.
#define LIFESCOPE_UNROLL(times) LIFESCOPE_PRAGMA(GCC unroll times)
// These go before a function, where the compiler's own choice has proved slower.
#define LIFESCOPE_INLINE [[gnu::always_inline]] inline
#define LIFESCOPE_NOINLINE [[gnu::noinline]]
// GCC drops a call to a function that does nothing but prefetch, unless it has this `asm` as well.
#define LIFESCOPE_PREFETCH_FOR(address, writing) \
  do {                                           \
    __builtin_prefetch(address, writing);        \
    __asm__ __volatile__("");                    \
  } while (false)
#define LIFESCOPE_PREFETCH(address) LIFESCOPE_PREFETCH_FOR(address, 0)
#define LIFESCOPE_PREFETCH_TO_WRITE(address) LIFESCOPE_PREFETCH_FOR(address, 1)
// Where the stack has reached. A sanitizer may keep a local variable somewhere else.
#define LIFESCOPE_STACK_ADDRESS(local) reinterpret_cast<uintptr_t>(__builtin_frame_address(0))

#ifdef __SSE2__
#define LIFESCOPE_HAS_SSE2
#endif
#ifdef __x86_64__
#define LIFESCOPE_PROCESSOR_HAS(feature) __builtin_cpu_supports(feature)
// Tells the processor that this thread is spinning.
#define LIFESCOPE_PAUSE() __builtin_ia32_pause()
#elif defined(__aarch64__)
#define LIFESCOPE_PAUSE() __asm__ __volatile__("yield")
#endif

#else

#define LIFESCOPE_UNROLL(times)
#define LIFESCOPE_INLINE inline
#define LIFESCOPE_NOINLINE
#define LIFESCOPE_PREFETCH(address) static_cast<void>(address)
#define LIFESCOPE_PREFETCH_TO_WRITE(address) static_cast<void>(address)
#define LIFESCOPE_STACK_ADDRESS(local) reinterpret_cast<uintptr_t>(&(local))

#endif

#ifndef LIFESCOPE_PAUSE
#define LIFESCOPE_PAUSE() static_cast<void>(0)
#endif
