#pragma once

#include "render/crowd_proxy.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>

#include <map>

namespace rigwright {

class Camera;
struct CrowdJoint;

/// The members that are drawn with one proxy, packed as the shader fetches them.
class CrowdBatch {
public:
    explicit CrowdBatch(std::shared_ptr<const CrowdProxy> proxy) : m_proxy(std::move(proxy)) {}

    /// `joints` are the member's, by bone.
    void add(const Colour& colour, std::span<const CrowdJoint> joints);
    /// For a shadow, which has one slot and no bones.
    void add(const Vec3& position, const Quat& turn, double scale);

    [[nodiscard]] const std::shared_ptr<const CrowdProxy>& proxy() const { return m_proxy; }
    [[nodiscard]] std::size_t count() const { return m_count; }
    [[nodiscard]] std::span<const std::array<float, 4>> texels() const { return m_texels; }

private:
    std::shared_ptr<const CrowdProxy> m_proxy;
    std::vector<std::array<float, 4>> m_texels;
    std::size_t m_count = 0;
};

/// Draws batches by instancing. Its context must be current for the whole of its life.
class CrowdPass : private QOpenGLFunctions_3_3_Core {
public:
    CrowdPass();
    ~CrowdPass() override;
    CrowdPass(const CrowdPass&) = delete;
    CrowdPass& operator=(const CrowdPass&) = delete;

    void draw(const CrowdBatch& batch, const Camera& camera);

private:
    struct GpuProxy;

    GpuProxy& upload(const std::shared_ptr<const CrowdProxy>& proxy);

    QOpenGLShaderProgram m_program;
    QOpenGLBuffer m_members;
    QOpenGLTexture m_memberView{QOpenGLTexture::TargetBuffer};
    std::map<std::shared_ptr<const CrowdProxy>, std::unique_ptr<GpuProxy>> m_proxies;
    bool m_usable = false;
};

} // namespace rigwright
