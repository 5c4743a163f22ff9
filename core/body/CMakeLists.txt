target_sources(${layer} PRIVATE
    automatic_shapes.cpp
    body_fit.cpp
    body_rules.cpp
    body_tree.cpp
    bullet_world.cpp
    default_physics.cpp
    display_fit.cpp
    drop_test.cpp
    joint_frames.cpp
    joint_limits.cpp
    perception.cpp
    physics_edits.cpp
    posed_shapes.cpp
    ragdoll.cpp
    shape_fit.cpp
    skin_samples.cpp
)

# The double-precision build, which holds long chains together. Debian names its libraries apart.
find_path(BULLET_INCLUDE_DIR btBulletDynamicsCommon.h PATH_SUFFIXES bullet REQUIRED)
foreach(part IN ITEMS BulletDynamics BulletCollision LinearMath)
    find_library(BULLET_${part} NAMES ${part}-float64 ${part} REQUIRED)
    target_link_libraries(${layer} PRIVATE ${BULLET_${part}})
endforeach()
set_source_files_properties(bullet_world.cpp ragdoll.cpp TARGET_DIRECTORY ${layer} PROPERTIES
    COMPILE_DEFINITIONS BT_USE_DOUBLE_PRECISION
    COMPILE_FLAGS "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}\"${BULLET_INCLUDE_DIR}\""
    SKIP_PRECOMPILE_HEADERS ON
)
