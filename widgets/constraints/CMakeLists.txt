target_sources(rigwright_widgets PRIVATE
    constraint_actions.cpp
    constraint_controls.cpp
    constraint_drawing.cpp
    constraint_focus.cpp
    constraint_form.cpp
    constraint_list.cpp
    constraint_mode.cpp
    constraint_tool.cpp
    null_panel.cpp
)
