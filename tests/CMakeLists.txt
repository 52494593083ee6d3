pkg_check_modules(Criterion REQUIRED IMPORTED_TARGET criterion)

add_subdirectory(support)
if(NOT ALLOT_FUZZ)
    add_subdirectory(fuzz)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE support commands PkgConfig::Criterion PkgConfig::Pq)

# Each of these is a program of its own, run by hand.
file(GLOB programs CONFIGURE_DEPENDS bench/*.c)
foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE support)
endforeach()
