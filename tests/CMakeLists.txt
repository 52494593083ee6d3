pkg_check_modules(Criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(support STATIC ${support_sources})
target_include_directories(support PUBLIC support)
target_link_libraries(support PUBLIC core codec)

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
