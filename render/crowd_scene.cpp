#include "render/crowd_scene.hpp"

#include "core/body/body_fit.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"
#include "core/pose/poser.hpp"
#include "core/project/level_ground.hpp"
#include "core/retarget/ground.hpp"
#include "core/skin/variants.hpp"
#include "render/bone_display.hpp"
#include "render/camera.hpp"
#include "render/crowd_pass.hpp"
#include "render/scene_canvas.hpp"
#include "render/terrain_pass.hpp"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <algorithm>

namespace rigwright {
namespace {

/// The sizes on screen from which a member gets each kind of detail.
constexpr double nearPixels = 130;
constexpr double middlePixels = 45;
constexpr double skinnedPixels = 30;

struct Sighting {
    std::size_t member;
    double metresPerPixel;
    double pixels;
};

std::vector<Sighting> membersInView(const Crowd& crowd, double size, const Camera& camera)
{
    std::vector<Sighting> seen;
    for (std::size_t member = 0; member < crowd.members().size(); ++member) {
        const Vec3 position = crowd.positionOf(member);
        const auto pixel = camera.project(position);
        if (!pixel)
            continue;
        const double scale = camera.metresPerPixelAt(position);
        const double pixels = size * crowd.members()[member].size / scale;
        if (QRectF({}, camera.size()).adjusted(-pixels, -pixels, pixels, pixels).contains(*pixel))
            seen.push_back({member, scale, pixels});
    }
    return seen;
}

/// Whether any of these bones of a member is in the picture.
bool isOnScreen(const Crowd& crowd, std::size_t member, std::span<const BoneIndex> bones, const Camera& camera)
{
    const auto shows = [&](const Vec3& point) {
        const auto pixel = camera.project(point);
        return pixel && QRectF({}, camera.size()).contains(*pixel);
    };
    if (shows(crowd.positionOf(member)))
        return true;
    const ModelPose pose = crowd.modelPoseOf(member);
    return std::ranges::any_of(bones, [&](BoneIndex bone) { return shows(pose[bone].translation()); });
}

ProxyDetail detailFor(double pixels)
{
    if (pixels >= nearPixels)
        return ProxyDetail::Near;
    return pixels >= middlePixels ? ProxyDetail::Middle : ProxyDetail::Far;
}

SceneLayer crowdLayer(CrowdBatch shadows, std::vector<CrowdBatch> shapes)
{
    return [shadows = std::move(shadows), shapes = std::move(shapes)](SceneCanvas& canvas) {
        QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
        auto& pass = canvas.pass<CrowdPass>();
        gl.glDepthMask(GL_FALSE);
        pass.draw(shadows, canvas.camera());
        gl.glDepthMask(GL_TRUE);
        gl.glDisable(GL_BLEND);
        gl.glEnable(GL_CULL_FACE);
        for (const CrowdBatch& batch : shapes)
            pass.draw(batch, canvas.camera());
        gl.glDisable(GL_CULL_FACE);
        gl.glEnable(GL_BLEND);
    };
}

} // namespace

Result<CrowdScene> CrowdScene::create(std::shared_ptr<const Character> character, std::span<const CrowdClip> clips,
                                      const Progress& progress)
{
    return onLevelGround(*character, progress.step(0, 0.3)) // The crowd has hills of its own.
        .and_then(
            [&](const Character& level) { return Crowd::create(level, clips, *level.crowd, progress.step(0.3, 1)); })
        .map([&](Crowd&& crowd) { return CrowdScene(std::move(character), std::move(crowd)); });
}

CrowdScene::CrowdScene(std::shared_ptr<const Character> character, Crowd crowd)
    : m_character(std::move(character)),
      m_crowd(std::move(crowd)),
      m_body(bodyBones(*m_character)),
      m_blendShapeWeights(blendShapeWeightsAt(*m_character, nullptr, 0))
{
    const Character& one = *m_character;
    const Bounds box = boneBounds(one.skeleton, restInCharacter(one), includedBones(one));
    m_size = std::max(box.diagonal().norm(), 1e-3);
    m_eyeHeight = std::max(box.max().y(), 0.2 * m_size);
    const BodyFit fit(one);
    for (const ProxyDetail detail : {ProxyDetail::Near, ProxyDetail::Middle, ProxyDetail::Far})
        m_proxies.at(toSize(detail)) = std::make_shared<const CrowdProxy>(makeCrowdProxy(one, fit, m_size, detail));
    // Outstretched arms are not there in a walk.
    Bounds body = box.translated(-footingOf(one, restPose(one.skeleton)));
    body.max().x() = std::min(body.max().x(), 0.2 * m_size);
    body.min().x() = std::max(body.min().x(), -0.2 * m_size);
    m_shadow = std::make_shared<const CrowdProxy>(makeShadowProxy(body));
}

Status CrowdScene::pose(const CrowdSettings& settings, double seconds)
{
    if (Status taken = settings == m_crowd.settings() ? Status() : m_crowd.setSettings(settings); !taken)
        return taken;
    m_crowd.pose(seconds);
    return {};
}

SceneFigure CrowdScene::figureOf(std::size_t member) const
{
    const CrowdMember& who = m_crowd.members()[member];
    SceneFigure figure{
        .character = *m_character, .pose = m_crowd.modelPoseOf(member), .blendShapeWeights = m_blendShapeWeights};
    const std::set<std::string> worn = wornMeshes(*m_character, who.seed);
    for (const Mesh& mesh : m_character->meshes)
        figure.hiddenMeshes.push_back(!worn.contains(mesh.name));
    if (!m_crowd.settings().tint)
        return figure;
    // Its hue, at a strength that leaves the materials their own.
    const float brightest = std::max({who.colour.red, who.colour.green, who.colour.blue, 1e-3F});
    const auto softened = [&](float channel) { return 0.55F + 0.45F * channel / brightest; };
    figure.tint = {softened(who.colour.red), softened(who.colour.green), softened(who.colour.blue)};
    return figure;
}

CrowdCounts CrowdScene::addTo(Scene& scene, const Camera& camera, std::size_t mostSkinned) const
{
    std::vector<Sighting> seen = membersInView(m_crowd, m_size, camera);
    std::ranges::sort(seen, {}, &Sighting::metresPerPixel); // Nearest first, which also spares hidden pixels.
    // The nearest of all are mostly just outside the picture, and must not use up the skins.
    std::ranges::stable_partition(seen, [&](const Sighting& one) {
        return one.pixels >= skinnedPixels && isOnScreen(m_crowd, one.member, m_body, camera);
    });
    const Hills& hills = m_crowd.hills();
    CrowdBatch shadows(m_shadow);
    std::vector<CrowdBatch> shapes(m_proxies.begin(), m_proxies.end());
    const Colour plain = linearColour(m_character->body.entityRgb);
    CrowdCounts counts;
    for (const auto& [member, metresPerPixel, pixels] : seen) {
        const CrowdMember& who = m_crowd.members()[member];
        if (counts.skinned < mostSkinned && pixels >= skinnedPixels && !m_character->meshes.empty()) {
            scene.figures.push_back(figureOf(member));
            ++counts.skinned;
        } else {
            shapes[toSize(detailFor(pixels))].add(m_crowd.settings().tint ? who.colour : plain,
                                                  m_crowd.jointsOf(member));
            ++counts.asShapes;
        }
        if (pixels >= skinnedPixels) {
            Vec3 under = m_crowd.positionOf(member);
            under.y() = groundHeight(hills, under.x(), under.z()) + 0.012 * m_size;
            shadows.add(under, rotationBetween(Vec3::UnitY(), groundNormal(hills, under.x(), under.z())), who.size);
        }
    }
    scene.showGround = false;
    scene.size = m_size;
    scene.layers.push_back(terrainLayer(hills, m_crowd.radius(), Vec3::Zero().eval()));
    scene.layers.push_back(crowdLayer(std::move(shadows), std::move(shapes)));
    return counts;
}

} // namespace rigwright
