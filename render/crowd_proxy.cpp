#include "render/crowd_proxy.hpp"

#include "core/body/posed_shapes.hpp"

#include <cmath>

namespace rigwright {
namespace {

struct ProxyLevel {
    std::uint32_t sides;
    int capSteps;     ///< 0 leaves the ends open.
    double leastSize; ///< Of a shape, as a share of the character's.
};
constexpr std::array proxyLevels{ProxyLevel{9, 2, 0}, ProxyLevel{5, 1, 0.035}, ProxyLevel{3, 0, 0.06}};

/// Adds one shape, given in its own frame.
class ShapeMesher {
public:
    ShapeMesher(CrowdProxy& proxy, PlacedShape shape, const Colour& colour)
        : m_proxy(proxy), m_shape(std::move(shape)), m_colour(colour)
    {
    }

    void addBox()
    {
        for (int face = 0; face < 6; ++face) {
            const Vec3 out = Vec3::Unit(face % 3) * (face < 3 ? 1 : -1);
            const Vec3 u = Vec3::Unit((face + 1) % 3);
            const Vec3 v = out.cross(u);
            const std::uint32_t first = nextIndex();
            for (const Vec3& corner : {Vec3(out - u - v), Vec3(out + u - v), Vec3(out + u + v), Vec3(out - u + v)})
                addVertex(corner.cwiseProduct(m_shape.halfExtents), out);
            m_proxy.indices.insert(m_proxy.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }

    void addRound(const ProxyLevel& level)
    {
        const Vec3& half = m_shape.halfExtents;
        const double cap = m_shape.type == ShapeType::Cylinder ? 0 : std::min(half.x(), half.z());
        const std::uint32_t first = nextIndex();
        for (const int way : {-1, 1}) {
            for (int step = 0; step <= level.capSteps; ++step) {
                const int fromSide = way < 0 ? level.capSteps - step : step;
                const double rise = level.capSteps > 0 ? std::numbers::pi / 2 * fromSide / level.capSteps : 0;
                const double along = level.capSteps > 0 ? half.z() - cap + cap * std::sin(rise) : half.z() - cap / 4;
                addRing(level.sides, way * along, way * rise);
            }
        }
        for (std::uint32_t i = first; i + level.sides < nextIndex(); ++i) {
            const std::uint32_t next = (i - first + 1) % level.sides == 0 ? i + 1 - level.sides : i + 1;
            m_proxy.indices.insert(m_proxy.indices.end(),
                                   {i, next, next + level.sides, i, next + level.sides, i + level.sides});
        }
    }

private:
    [[nodiscard]] std::uint32_t nextIndex() const { return static_cast<std::uint32_t>(m_proxy.vertices.size()); }

    void addRing(std::uint32_t sides, double z, double rise)
    {
        // A polygon in a circle looks thinner than the circle, so it is given the same mean width.
        const double widened = std::numbers::pi / sides / std::sin(std::numbers::pi / sides);
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            const Vec3 out = Vec3(std::cos(angle), std::sin(angle), 0) * std::cos(rise);
            addVertex(out.cwiseProduct(m_shape.halfExtents) * widened + Vec3::UnitZ() * z,
                      out + Vec3::UnitZ() * std::sin(rise));
        }
    }

    void addVertex(const Vec3& position, const Vec3& normal)
    {
        m_proxy.vertices.push_back({(m_shape.centre + m_shape.rotation * position).cast<float>(),
                                    (m_shape.rotation * normal).cast<float>(), m_colour,
                                    static_cast<float>(m_proxy.bones.size() - 1)});
    }

    CrowdProxy& m_proxy;
    PlacedShape m_shape;
    Colour m_colour;
};

} // namespace

Colour linearColour(std::uint32_t rgb, double share)
{
    const auto channel = [&](unsigned shift) {
        return std::pow(static_cast<float>((rgb >> shift) & 0xFFU) / 255, 2.2F);
    };
    return {channel(16), channel(8), channel(0), static_cast<float>(share)};
}

CrowdProxy makeCrowdProxy(const Character& character, const BodyFit& fit, double size, ProxyDetail detail)
{
    const ProxyLevel& level = proxyLevels.at(toSize(detail));
    const ModelPose rest = restInCharacter(character);
    std::vector<PosedShape> shapes = posedShapes(character, fit, BodyLayer::Display, rest);
    const auto lengthOf = [](const PosedShape& each) { return 2 * each.shape.halfExtents.maxCoeff(); };
    // A snake is all small shapes, and must not vanish.
    const double longest = shapes.empty() ? 0 : lengthOf(*std::ranges::max_element(shapes, {}, lengthOf));
    const double shortest = std::min(level.leastSize * size, longest / 3);

    CrowdProxy proxy;
    for (PosedShape& each : shapes) {
        if (lengthOf(each) < shortest)
            continue;
        proxy.bones.push_back(each.bone);
        each.shape.centre -= rest[each.bone].translation();
        const auto rgb = fit.display(character, each.bone).rgb;
        ShapeMesher mesher(proxy, each.shape,
                           linearColour(rgb.value_or(0), rgb ? character.body.displayColourWeight : 0));
        if (each.shape.type == ShapeType::Box && detail != ProxyDetail::Far)
            mesher.addBox();
        else
            mesher.addRound(level);
    }
    return proxy;
}

CrowdProxy makeShadowProxy(const Bounds& box)
{
    constexpr std::uint32_t sides = 10;
    const Vec3 centre = rejectFrom(box.center(), Vec3::UnitY());
    const Vec3 radii = (0.5 * box.sizes()).cwiseMax(0.2 * box.sizes().y());
    CrowdProxy proxy{.vertices = {{centre.cast<float>(), Vec3f::Zero(), {0, 0, 0, 0.4F}}}};
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const Vec3 rim = centre + Vec3(std::sin(angle), 0, std::cos(angle)).cwiseProduct(radii);
        proxy.vertices.push_back({rim.cast<float>(), Vec3f::Zero(), {0, 0, 0, 0}});
        proxy.indices.insert(proxy.indices.end(), {0, 1 + side, 1 + (side + 1) % sides});
    }
    return proxy;
}

} // namespace rigwright
