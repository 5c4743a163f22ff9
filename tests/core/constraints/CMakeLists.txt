rigwright_add_test(test_constraints
    constraint_rig.cpp
    constraints_test.cpp
    editing_test.cpp
    simulation_test.cpp
    ../pose/posing_rig.cpp
)
