"""The geometry of the rules by brute force, sharing no code with the plugin and using no library.

A polygon is a list of corners, and a circle is a tuple of x, y and radius.
"""

import math

EPSILON = 0.001


def rectangle(x, y, width, depth, angle):
    turn = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    corners = [complex(x, y) + turn * complex(u * width, v * depth) / 2 for u, v in signs]
    return [(corner.real, corner.imag) for corner in corners]


def shape_of(piece):
    if piece["shape"] == "circle":
        return piece["x"], piece["y"], piece["radius"]
    if piece["shape"] == "polygon":
        return list(piece["points"])
    return rectangle(piece["x"], piece["y"], piece["width"], piece["depth"], piece.get("angle", 0))


def edges(polygon):
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def contains(polygon, point):
    x, y = point
    crossed = [
        x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges(polygon)
        if (ay > y) != (by > y)
    ]
    return sum(crossed) % 2 == 1


def to_edge(polygon, point):
    (x, y), best = point, math.inf
    for (ax, ay), (bx, by) in edges(polygon):
        dx, dy = bx - ax, by - ay
        along = max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
        best = min(best, math.hypot(x - ax - along * dx, y - ay - along * dy))
    return best


def to_shape(shape, point):
    if isinstance(shape, tuple):
        return math.dist(shape[:2], point) - shape[2]
    return 0 if contains(shape, point) else to_edge(shape, point)


def edges_cross(first, second):
    for (ax, ay), (bx, by) in edges(first):
        left = [(bx - ax) * (y - ay) > (by - ay) * (x - ax) for x, y in second]
        for n in range(len(second)):
            if left[n] != left[n - 1]:
                (cx, cy), (dx, dy) = second[n - 1], second[n]
                a_left = (dx - cx) * (ay - cy) > (dy - cy) * (ax - cx)
                if a_left != ((dx - cx) * (by - cy) > (dy - cy) * (bx - cx)):
                    return True
    return False


def meet(first, second):
    return contains(first, second[0]) or contains(second, first[0]) or edges_cross(first, second)


def gap(first, second):
    if meet(first, second):
        return 0
    return min([to_edge(first, p) for p in second] + [to_edge(second, p) for p in first])


def card_fault(x, y, angle, size, zone, solids, slack=EPSILON):
    """Which of F8 and F10 a card breaks, if it may intrude by `slack`."""
    core = rectangle(x, y, size[0] - 2 * slack, size[1] - 2 * slack, angle)
    if not contains(zone, core[0]) or edges_cross(core, zone):
        return "F8"
    for solid in solids:
        if to_shape(core, solid[:2]) < solid[2] if isinstance(solid, tuple) else meet(core, solid):
            return "F10"
    return None


def card_gap(x, y, angle, size, enemies):
    return min((gap(rectangle(x, y, *size, angle), enemy) for enemy in enemies), default=math.inf)


def allowed_gap(points, size, zone, solids, enemies):
    """F10: 9", or what it falls to; None if the card is set aside."""
    # No gap is longer than the way from the card's centre, less half its short side.
    most = {
        point: min((to_shape(enemy, point) for enemy in enemies), default=math.inf) - min(size) / 2
        for point in points
    }
    best = 0
    for x, y in sorted(points, key=most.get, reverse=True):
        if most[x, y] <= best or best > 9 + EPSILON:
            break
        for angle in (0, 90):
            if not card_fault(x, y, angle, size, zone, solids):
                best = max(best, card_gap(x, y, angle, size, enemies))
    return next((limit for limit in range(9, -1, -1) if best > limit + EPSILON), None)


def in_reach(point, radius, card):
    return to_shape(card, point) + radius <= 3 + EPSILON


def near(solids, point, distance):
    """The solids that come this near to the point."""
    return [solid for solid in solids if to_shape(solid, point) <= distance]


def has_footing(point, radius, table, solids):
    on_table = all(radius - EPSILON <= at <= table - radius + EPSILON for at in point)
    return on_table and all(to_shape(solid, point) >= radius - EPSILON for solid in solids)


def in_zone(point, radius, zone):
    return contains(zone, point) and to_edge(zone, point) >= radius - EPSILON


def in_order(points, centre, farthest=False):
    def key(point):
        squared = sum(round(100 * (p - c)) ** 2 for p, c in zip(point, centre, strict=True))
        return -squared if farthest else squared, point[1], point[0]

    return sorted(points, key=key)


def seat(points, radius, count):
    seated = []
    for point in points:
        if len(seated) == count:
            break
        if all(math.dist(point, other) >= 2 * radius - EPSILON for other in seated):
            seated.append(point)
    return seated
