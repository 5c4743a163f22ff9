rigwright_add_test(test_body
    body_settings_test.cpp
    default_physics_test.cpp
    physics_edits_test.cpp
    ragdoll_test.cpp
)
target_link_libraries(test_body PRIVATE rigwright_rig_files rigwright_samples)
