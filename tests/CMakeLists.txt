pkg_check_modules(Criterion REQUIRED IMPORTED_TARGET criterion)

add_subdirectory(support)
if(NOT ALLOT_FUZZ)
    add_subdirectory(fuzz)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE support commands PkgConfig::Criterion PkgConfig::Pq)

# Each of these is a program of its own, for the benchmarks.
pkg_check_modules(Nghttp2 REQUIRED IMPORTED_TARGET libnghttp2)
add_custom_target(bench_programs)
file(GLOB programs CONFIGURE_DEPENDS bench/programs/*.c)
foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE support PkgConfig::Mhd PkgConfig::Curl PkgConfig::Pq PkgConfig::Nghttp2
                          PkgConfig::Gnutls)
    add_dependencies(bench_programs ${name})
endforeach()
