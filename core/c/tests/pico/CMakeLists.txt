# `crowd`, laid out in an RP2040's memory as the Pico SDK would lay it out.
cmake_minimum_required(VERSION 3.20)
project(crowd C)

add_subdirectory(../.. tinyfauna)

add_executable(crowd crowd.c)
target_include_directories(crowd PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(crowd PRIVATE -nostdlib -Wl,--gc-sections,-z,noexecstack,--no-warn-rwx-segments
    -T ${CMAKE_CURRENT_SOURCE_DIR}/link.ld)
target_link_libraries(crowd PRIVATE tinyfauna gcc)
