# Takes on another platform's variables, and copies the library that a game there would link.
cmake_minimum_required(VERSION 3.20)
project(platforms NONE)

include(${CMAKE_BINARY_DIR}/platform.cmake)
add_subdirectory(../.. tinyfauna)
add_custom_target(linked ALL COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:tinyfauna> linked VERBATIM)
add_dependencies(linked tinyfauna)
