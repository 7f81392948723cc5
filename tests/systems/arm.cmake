# The toolchain of `./dev check arm`, which also gives CMAKE_SYSROOT.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# qemu takes memory for each page that is merely reserved. With any limit on addresses, a Universe
# reserves for its own budget and not for the machine's whole memory.
set(CMAKE_CROSSCOMPILING_EMULATOR prlimit --as=1000000000000 qemu-aarch64 -L ${CMAKE_SYSROOT} -cpu cortex-a72)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
