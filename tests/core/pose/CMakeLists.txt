rigwright_add_test(test_pose
    bone_edits_test.cpp
    chain_solver_test.cpp
    ik_test.cpp
    posing_rig.cpp
    roll_extraction_test.cpp
)
