target_sources(rigwright_core PRIVATE
    anatomy.cpp
    binding.cpp
    contacts.cpp
    extremities.cpp
    foot_lock.cpp
    ground.cpp
    leftovers.cpp
    motion_form.cpp
    named_tracks.cpp
    pairing.cpp
    plan_rows.cpp
    player.cpp
    retarget.cpp
    shared_rotations.cpp
    take.cpp
    wiring.cpp
)
