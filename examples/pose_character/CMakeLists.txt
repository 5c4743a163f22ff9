cmake_minimum_required(VERSION 3.25)
project(PoseCharacter LANGUAGES C CXX)

if(NOT TARGET Rigwright::core)
    find_package(Rigwright 0.1 REQUIRED)
endif()

add_executable(pose_character pose_character.cpp)
target_link_libraries(pose_character PRIVATE Rigwright::core)
