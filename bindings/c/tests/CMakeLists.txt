cmake_minimum_required(VERSION 3.16)
project(carom_tests C CXX)
find_package(carom 0.2 REQUIRED)
find_package(Threads REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror -ffp-contract=off)

add_executable(api api.c)
target_link_libraries(api carom::carom m Threads::Threads)
add_executable(golden golden.c)
target_link_libraries(golden carom::carom cjson m z)

# The first game is C++ as well, which tries the header as that.
configure_file("${carom_DIR}/../../../share/carom/first.c" first.cpp COPYONLY)
add_executable(first "${CMAKE_BINARY_DIR}/first.cpp")
target_link_libraries(first carom::static)
