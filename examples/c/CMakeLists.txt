cmake_minimum_required(VERSION 3.20)
project(glade C)

add_subdirectory(../../core/c tinyfauna)

# A game could as well keep glade.h in its sources, and need no command here.
find_program(TINYFAUNA_COMMAND tinyfauna REQUIRED)
set(scene ${CMAKE_CURRENT_SOURCE_DIR}/../embedded/glade.toml)
add_custom_command(OUTPUT glade.h
    COMMAND ${TINYFAUNA_COMMAND} compile ${scene} -o glade.h
    DEPENDS ${scene} ${TINYFAUNA_COMMAND}
    VERBATIM)

add_executable(glade game.c glade.h)
target_compile_features(glade PRIVATE c_std_99)
target_include_directories(glade PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(glade PRIVATE tinyfauna)

if(CMAKE_CROSSCOMPILING)
    target_sources(glade PRIVATE cortex-m/start.c)
    target_link_options(glade PRIVATE -nostdlib -Wl,--gc-sections,-z,noexecstack
        -T ${CMAKE_CURRENT_SOURCE_DIR}/cortex-m/link.ld)
    target_link_libraries(glade PRIVATE gcc)
else()
    target_sources(glade PRIVATE desktop.c)
endif()
