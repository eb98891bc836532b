# Defines the target `tinyfauna`, which Cargo builds. Use it with add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(tinyfauna NONE)

set(TINYFAUNA_TARGET "" CACHE STRING "Rust's name for the chip, such as thumbv6m-none-eabi; empty for this machine")
set(TINYFAUNA_CARGO cargo CACHE STRING "The command that runs Cargo")
set(TINYFAUNA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

if(TINYFAUNA_TARGET)
    set(target_flag --target ${TINYFAUNA_TARGET})
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set TINYFAUNA_TARGET to Rust's name for your chip, such as thumbv6m-none-eabi")
endif()
cmake_path(APPEND TINYFAUNA_CARGO_DIR "${TINYFAUNA_TARGET}" release libtinyfauna.a OUTPUT_VARIABLE library)

add_custom_target(tinyfauna_cargo
    COMMAND ${TINYFAUNA_CARGO} build --release --locked --target-dir ${TINYFAUNA_CARGO_DIR} ${target_flag}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    BYPRODUCTS ${library}
    VERBATIM)

add_library(tinyfauna STATIC IMPORTED GLOBAL)
set_target_properties(tinyfauna PROPERTIES
    IMPORTED_LOCATION ${library}
    INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include)
add_dependencies(tinyfauna tinyfauna_cargo)
