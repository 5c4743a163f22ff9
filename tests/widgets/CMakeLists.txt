find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# These open real windows, so they need a display: scripts/test gives them one from Xvfb.
add_executable(test_editor
    body_test.cpp
    camera_test.cpp
    document_test.cpp
    editor.cpp
    export_test.cpp
    files_test.cpp
    mapping_test.cpp
    materials_test.cpp
    pictures.cpp
    posing_test.cpp
    stress_test.cpp
    viewport_test.cpp
    window_test.cpp
)
target_link_libraries(test_editor PRIVATE rigwright_test_main rigwright_test_support rigwright_rig_files rigwright_samples rigwright_widgets Qt6::Test)
target_precompile_headers(test_editor PRIVATE ${RIGWRIGHT_COMMON_HEADERS} ${RIGWRIGHT_QT_HEADERS} <QTest> 
    ../support/catch.hpp
)
add_dependencies(test_editor rigwright_sample_files)
# One at a time, since windows on one display take the keyboard from each other.
catch_discover_tests(test_editor PROPERTIES RESOURCE_LOCK display TIMEOUT 180)

add_subdirectory(bones)
add_subdirectory(constraints)
add_subdirectory(hanim)
add_subdirectory(motion)
add_subdirectory(sketch)
add_subdirectory(skin)
