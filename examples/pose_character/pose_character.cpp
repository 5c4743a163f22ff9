// Opens any rig, plays its first clip to halfway, and prints where each limb ends.

#include "core/io/open_character.hpp"
#include "core/pose/poser.hpp"

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory.
int main(int count, char** arguments)
{
    using namespace rigwright;
    if (count != 2) {
        std::cerr << "usage: pose_character FILE\n";
        return 2;
    }
    const Result<Opened> opened = openCharacter(arguments[1]);
    if (!opened) {
        std::cerr << describe(opened.error()) << '\n';
        return 1;
    }
    const Character& character = opened->character;

    PoseRequest request;
    if (!character.clips.empty())
        request.clip = ClipTime{ClipIndex{0}, character.clips[ClipIndex{0}].duration / 2};
    const Posed posed = Poser(character).pose(request);

    for (const MappingNode* limb : nodesOfType(character.mapping, NodeType::Limb))
        if (limb->extension)
            std::cout << limb->name << ": " << posed.bones[limb->extension->last].translation().transpose() << '\n';
}
