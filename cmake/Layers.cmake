function(strict_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
        $<$<BOOL:${ALLOT_STRICT}>:-Werror>)
endfunction()

# A layer is a folder built as one library. It exports only its own headers, so using a layer that is not
# listed among its dependencies fails the build. A folder below it is part of it, unless that is an earlier layer.
function(layer name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    get_property(taken GLOBAL PROPERTY LAYER_SOURCES)
    list(REMOVE_ITEM sources ${taken})
    set_property(GLOBAL APPEND PROPERTY LAYER_SOURCES ${sources})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${folder})
    target_link_libraries(${name} ${ARGN})
    strict_warnings(${name})
endfunction()

# Compiles text files into a target as `const char *const SYMBOL[]`, in the order given, ending in NULL.
# SYMBOL_NAMES has their file names, likewise.
function(embed target symbol)
    set(source "const char *const ${symbol}[] = {\n")
    set(names "const char *const ${symbol}_NAMES[] = {\n")
    foreach(path ${ARGN})
        file(READ ${path} hex HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
        string(APPEND source "    \"${escaped}\",\n")
        cmake_path(GET path FILENAME name)
        string(APPEND names "    \"${name}\",\n")
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
    file(CONFIGURE OUTPUT ${output} CONTENT "${source}    0};\n${names}    0};\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    target_sources(${target} PRIVATE ${output})
endfunction()
