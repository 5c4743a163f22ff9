rigwright_add_test(test_body
    default_physics_test.cpp
)
