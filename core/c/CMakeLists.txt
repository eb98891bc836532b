# Defines the target `tinyfauna`, which Cargo builds. Use it with add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(tinyfauna NONE)

set(TINYFAUNA_TARGET "" CACHE STRING
    "Rust's name for the chip, such as thumbv6m-none-eabi; empty for the desktop that the C compiler builds for")
set(TINYFAUNA_CARGO cargo CACHE STRING "The command that runs Cargo")
set(TINYFAUNA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(TINYFAUNA_OPT_LEVEL "" CACHE STRING "Rust's opt-level; empty for z, the smallest, on a chip, and 3, the fastest, on a desktop")
option(TINYFAUNA_IN_RAM "On the Pico SDK, run the tick's busy code from RAM, as tinyfauna's own firmware does" OFF)

if(TINYFAUNA_IN_RAM AND NOT TINYFAUNA_TARGET MATCHES "-none")
    message(FATAL_ERROR "TINYFAUNA_IN_RAM is for a chip: set TINYFAUNA_TARGET too, such as to thumbv6m-none-eabi")
endif()

set(opt_level "${TINYFAUNA_OPT_LEVEL}")
if(opt_level STREQUAL "" AND TINYFAUNA_IN_RAM)
    set(opt_level s)
elseif(opt_level STREQUAL "" AND TINYFAUNA_TARGET MATCHES "-none")
    set(opt_level z)
elseif(opt_level STREQUAL "")
    set(opt_level 3)
endif()

# Rust's targets. With none, Cargo builds for this machine.
set(targets "")
if(TINYFAUNA_TARGET)
    set(targets ${TINYFAUNA_TARGET})
elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin" AND CMAKE_OSX_ARCHITECTURES)
    list(TRANSFORM CMAKE_OSX_ARCHITECTURES REPLACE "^arm64$" aarch64 OUTPUT_VARIABLE targets)
    list(TRANSFORM targets APPEND -apple-darwin)
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set TINYFAUNA_TARGET to Rust's name for your chip, such as thumbv6m-none-eabi")
elseif(WIN32)
    # Rust's default target need not be the C compiler's, and their libraries do not mix.
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
        set(processor i686)
    elseif("${CMAKE_C_COMPILER_ARCHITECTURE_ID} ${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" MATCHES "ARM64|aarch64")
        set(processor aarch64)
    else()
        set(processor x86_64)
    endif()
    if(MINGW)
        set(targets ${processor}-pc-windows-gnu)
    else()
        set(targets ${processor}-pc-windows-msvc)
    endif()
endif()

if(targets MATCHES "-msvc$")
    set(file tinyfauna.lib)
else()
    set(file libtinyfauna.a)
endif()
list(TRANSFORM targets PREPEND --target= OUTPUT_VARIABLE target_flags)
list(LENGTH targets target_count)
set(last_command "")
if(target_count GREATER 1)
    list(TRANSFORM targets REPLACE "^.+$" "${TINYFAUNA_CARGO_DIR}/\\0/release/${file}" OUTPUT_VARIABLE slices)
    set(library ${CMAKE_CURRENT_BINARY_DIR}/${file})
    set(last_command COMMAND lipo -create ${slices} -output ${library})
else()
    cmake_path(APPEND TINYFAUNA_CARGO_DIR "${targets}" release ${file} OUTPUT_VARIABLE library)
endif()

if(TINYFAUNA_IN_RAM)
    set(built ${library})
    set(library ${CMAKE_CURRENT_BINARY_DIR}/${file})
    set(last_command COMMAND ${CMAKE_COMMAND} -DFROM=${built} -DTO=${library}
        -DOBJDUMP=${CMAKE_OBJDUMP} -DOBJCOPY=${CMAKE_OBJCOPY} -P in-ram.cmake)
endif()

set(environment ${CMAKE_COMMAND} -E env CARGO_PROFILE_RELEASE_OPT_LEVEL=${opt_level})
if(CMAKE_SYSTEM_NAME STREQUAL "Darwin" AND CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND environment MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
endif()

add_custom_target(tinyfauna_cargo
    COMMAND ${environment} ${TINYFAUNA_CARGO} build --release --locked --target-dir ${TINYFAUNA_CARGO_DIR} ${target_flags}
    ${last_command}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    BYPRODUCTS ${library}
    VERBATIM)

add_library(tinyfauna STATIC IMPORTED GLOBAL)
set_target_properties(tinyfauna PROPERTIES
    IMPORTED_LOCATION ${library}
    INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include)
add_dependencies(tinyfauna tinyfauna_cargo)
if(TINYFAUNA_IN_RAM)
    # The SDK puts its own routines in place of Rust's for copying and dividing.
    set_target_properties(tinyfauna PROPERTIES INTERFACE_COMPILE_DEFINITIONS "PICO_MEM_IN_RAM=1;PICO_DIVIDER_IN_RAM=1")
endif()
