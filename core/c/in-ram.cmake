# `cmake -DFROM=a.a -DTO=b.a -DOBJDUMP=... -DOBJCOPY=... -P in-ram.cmake` copies a library. The code that the firmware runs
# from RAM gets the name `.time_critical.*`, which the Pico SDK copies there. Each function keeps a section of its own, so the
# linker still drops those that a game never calls.
cmake_minimum_required(VERSION 3.20)

execute_process(COMMAND ${OBJDUMP} --section-headers --wide ${FROM} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
# The dollar signs and dots of Rust's older names are part of them.
string(REGEX MATCHALL "\\.(text|rodata)\\.[A-Za-z0-9_.$]+" sections "${headers}")
list(REMOVE_DUPLICATES sections)

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../../firmware/boards/hot-code.txt paths REGEX "^[a-z]")
set(busy "")
foreach(path IN LISTS paths)
    # A symbol has each part of its path after that part's length, or after two dots. Much may stand round a type's name.
    string(REPLACE "::" ";" parts ${path})
    set(pattern "")
    set(gap "")
    foreach(part IN LISTS parts)
        if(part MATCHES "^[A-Z]")
            set(gap ".*")
        endif()
        string(LENGTH ${part} length)
        if(pattern STREQUAL "")
            set(pattern ${part})
        else()
            string(APPEND pattern "${gap}(${length}|\\.\\.)${part}")
        endif()
    endforeach()
    set(matches ${sections})
    list(FILTER matches INCLUDE REGEX "${pattern}")
    list(APPEND busy ${matches})
endforeach()
if(NOT busy)
    message(FATAL_ERROR "${FROM} has none of the code that belongs in RAM")
endif()

list(REMOVE_DUPLICATES busy)
list(TRANSFORM busy REPLACE "^.+$" "--rename-section \\0=.time_critical\\0\n")
file(WRITE ${TO}.renames ${busy})
execute_process(COMMAND ${OBJCOPY} @${TO}.renames ${FROM} ${TO} COMMAND_ERROR_IS_FATAL ANY)
