target_sources(rigwright_core PRIVATE
    hanim_settings.cpp
    joint_names.cpp
    standard_joints.cpp
    x3d_names.cpp

    read/clips.cpp
    read/figure_walk.cpp
    read/meshes.cpp
    read/parse_classic.cpp
    read/parse_xml.cpp
    read/read_hanim.cpp
    read/surfaces.cpp
    read/x3d_scene.cpp

    write/default_pose.cpp
    write/figure.cpp
    write/joint_sampler.cpp
    write/key_reduction.cpp
    write/motion_node.cpp
    write/row_path.cpp
    write/segments.cpp
    write/skeleton.cpp
    write/skin.cpp
    write/take_group.cpp
    write/takes.cpp
    write/write_x3d.cpp
    write/x3d_stream.cpp
)
