// DetourCrowd's side of `--detour`: `detour TICKS` walks 256 agents about an open square. It prints the agent-ticks, the
// nanoseconds that they took, and the tiles that they walked.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace {

constexpr int AGENTS = 256;
constexpr unsigned short SIDE = 64;
constexpr float RADIUS = 0.4f, SPEED = 3.5f, QUERY_RANGE = 2, TICK_SECONDS = 1.0f / 30;
// An agent this near its target has arrived.
constexpr float ARRIVAL = 1;

std::minstd_rand lots;

void require(bool holds, const char *what) {
    if (!holds) {
        std::fprintf(stderr, "cannot %s\n", what);
        std::exit(1);
    }
}

void draw_place(float (&place)[3]) {
    std::uniform_real_distribution<float> inside(1, SIDE - 1);
    place[0] = inside(lots), place[1] = 0, place[2] = inside(lots);
}

// One polygon, which is the least work that a mesh can give.
void make_square(dtNavMesh &mesh) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, SIDE, SIDE, 0, SIDE, SIDE, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0x800f, 0x800f, 0x800f, 0x800f}, flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams shape{};
    shape.verts = corners, shape.vertCount = 4;
    shape.polys = polygon, shape.polyFlags = &flags, shape.polyAreas = &area, shape.polyCount = 1, shape.nvp = 4;
    shape.bmax[0] = shape.bmax[2] = SIDE, shape.bmax[1] = 1;
    shape.walkableHeight = 2, shape.walkableRadius = RADIUS, shape.walkableClimb = 1;
    shape.cs = shape.ch = 1, shape.buildBvTree = true;
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&shape, &data, &size), "build the mesh");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
}

void send_somewhere(dtCrowd &crowd, int agent) {
    float target[3];
    draw_place(target);
    require(crowd.requestMoveTarget(agent, crowd.getAgent(agent)->corridor.getFirstPoly(), target), "give a target");
}

}  // namespace

__attribute__((noinline)) void measured_tick(dtCrowd &crowd) {
    crowd.update(TICK_SECONDS, nullptr);
    for (int index = 0; index < AGENTS; index++) {
        const dtCrowdAgent *agent = crowd.getAgent(index);
        if (dtVdist2DSqr(agent->npos, agent->targetPos) < ARRIVAL * ARRIVAL) send_somewhere(crowd, index);
    }
}

int main(int count, char **arguments) {
    require(count == 2, "tell how many ticks to run");
    const int ticks = std::atoi(arguments[1]);
    dtNavMesh mesh;
    make_square(mesh);
    dtCrowd crowd;
    require(crowd.init(AGENTS, RADIUS, &mesh), "make the crowd");

    dtCrowdAgentParams walker{};
    walker.radius = RADIUS, walker.height = 2, walker.maxSpeed = SPEED, walker.maxAcceleration = 8;
    walker.collisionQueryRange = QUERY_RANGE, walker.separationWeight = 2, walker.updateFlags = DT_CROWD_SEPARATION;
    for (int index = 0; index < AGENTS; index++) {
        float place[3];
        draw_place(place);
        require(crowd.addAgent(place, &walker) == index, "add an agent");
        send_somewhere(crowd, index);
    }

    std::chrono::nanoseconds time{};
    double walked = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const auto begun = std::chrono::steady_clock::now();
        measured_tick(crowd);
        time += std::chrono::steady_clock::now() - begun;
        for (int index = 0; index < AGENTS; index++) walked += dtVlen(crowd.getAgent(index)->vel) * TICK_SECONDS;
    }
    std::printf("%d %lld %.0f\n", AGENTS * ticks, static_cast<long long>(time.count()), walked);
}
