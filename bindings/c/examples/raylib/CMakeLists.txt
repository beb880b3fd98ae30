# cmake -B build -DCMAKE_PREFIX_PATH="CAROM_DIR;RAYLIB_DIR" && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(platformer C)
find_package(carom REQUIRED)
find_package(raylib REQUIRED)
add_executable(platformer platformer.c)
target_link_libraries(platformer carom::static raylib)
