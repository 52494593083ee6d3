file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(support STATIC ${sources})
target_include_directories(support PUBLIC .)
target_link_libraries(support PUBLIC core codec)
