rigwright_add_test(test_rig
    bone_editing_test.cpp
    bone_replay_test.cpp
    dressed_figure.cpp
)
