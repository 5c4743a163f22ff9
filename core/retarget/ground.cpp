#include "core/retarget/ground.hpp"

#include "core/retarget/player.hpp"

namespace rigwright {

double groundHeight(const Hills& hills, double x, double z)
{
    return retarget::groundAt(retarget::terrainOf(hills), x, z).height;
}

Vec3 groundNormal(const Hills& hills, double x, double z)
{
    const auto ground = retarget::groundAt(retarget::terrainOf(hills), x, z);
    return Vec3(-ground.slopeX, 1, -ground.slopeZ).normalized();
}

} // namespace rigwright
