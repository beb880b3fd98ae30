import { Circle, Rect, World } from "carom";

const world = new World();
world.addSolid(new Rect(-100, 16, 200, 10));
const tank = world.addActor(new Rect(-20, -10, 40, 20));

// A turn is swept, so it ends where it first hits.
const turn = tank.turnAndStop(1);
console.log(turn.angle.toFixed(2)); // 0.33

// Or the body shifts away, to make room.
tank.turnAndSlide(1);
console.log(tank.angle.toFixed(2)); // 1.33

// A turning solid pushes the actors in its way.
const flipper = world.addSolid(new Rect(0, 0, 60, 4), {
  position: [300, 0],
});
const ball = world.addActor(new Circle(350, -5, 5));
const { pushed } = flipper.moveAndCarry([0, 0], {
  turn: -0.3,
});
console.log(pushed[0].actor === ball); // true
