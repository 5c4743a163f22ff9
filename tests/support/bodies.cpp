#include "tests/support/bodies.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace rigwright::test {

std::vector<Body> allBodies()
{
    std::vector<Body> bodies = humanBodies();
    std::ranges::move(creatureBodies(), std::back_inserter(bodies));
    return bodies;
}

Body bodyNamed(std::string_view name)
{
    for (Body& body : allBodies())
        if (body.name == name)
            return std::move(body);
    throw std::invalid_argument(fmt::format("no body is named '{}'", name));
}

std::string outlineOf(const Character& character)
{
    const auto name = [&](BoneIndex bone) { return character.skeleton[bone].name; };
    std::vector<const MappingNode*> limbs = nodesOfType(character.mapping, NodeType::Limb);
    std::ranges::sort(limbs, {}, &MappingNode::name);
    std::string outline = name(findPelvis(character.mapping)->extension->first);
    for (const MappingNode* limb : limbs) {
        if (limb->side == Side::Right && limb->twin)
            continue;
        outline += fmt::format("; {} {}-{}", limb->name, name(limb->extension->first), name(limb->extension->last));
        if (const std::size_t effectors = childrenOf(character.mapping, limb->id).size(); effectors > 0)
            outline += fmt::format("+{}", effectors);
    }
    return outline;
}

} // namespace rigwright::test
