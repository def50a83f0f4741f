// The lessons. Each is a link that sets a scene, and one question. Its tries are
// links too, laid over its own. An id is part of addresses, so it must never change.

/** @typedef {{id: string, title: string, link: string, text: string, question: string, answer: string, tries: [string, string][]}} Lesson */

// These lie between 0 and 1, where the divergences are defined, so any can be tried on them.
const obtuse = "points=0.2,0.42;0.8,0.5;0.47,0.62;0.42,0.34;0.6,0.41";
const acute = "points=0.2,0.42;0.8,0.5;0.44,0.9;0.42,0.34;0.6,0.41";
const right = "points=0.2,0.42;0.8,0.5;0.46,0.75;0.42,0.34;0.6,0.41";
const crowd = "0.2,0.3;0.26,0.21;0.33,0.36;0.16,0.22;0.3,0.27;0.22,0.39;0.36,0.24;0.25,0.3;0.13,0.33;0.28,0.14;0.19,0.16;0.34,0.17";
const scatter = "shape=ball&n=12&seed=358";
const villages = "shape=clusters&n=30&seed=7";
const sites = "points=0.2,0.3;0.9,0.15;1.9,0.25;2.7,0.6;0.35,1.2;1.2,0.9;2.1,1.4;0.15,2.3;1.1,1.9;2.8,2.2;1,2.8;2,2.6";
/** Sixty points in a spiral that thins out toward its rim. */
const sunflower = Array.from({ length: 60 }, (_, k) => {
  return [Math.cos, Math.sin].map((wave) => (0.5 + 0.13 * ((k + 1) / 60) ** 0.55 * wave(2.4 * k)).toFixed(3));
}).join(";");

/** @type {Lesson[]} */
export const lessons = [
  {
    id: "start",
    title: "The smallest circle",
    link: `${scatter}&start=-0.8,0.8`,
    text: "What is the smallest circle around these points? No neuron knows. In each cycle the point farthest from the guess W wins, and pulls W toward itself, a little less each time.",
    question: "Drag a point. Which points matter to the circle?",
    answer: "Only the two or three that touch it. A point inside is never the farthest for long, so it stops pulling. Nobody tells the network the answer: it organises itself.",
    tries: [["12 points", "n=12"], ["100", "n=100"], ["1,000", "n=1000"]],
  },
  {
    id: "contacts",
    title: "Two or three?",
    link: `${obtuse}&start=0.3,0.7&show=trail,exact,voronoi`,
    text: "The grey lines cut the plane by which point is farthest: the farthest-point Voronoi diagram. W is pulled out of every cell it enters, so it ends on an edge or at a corner.",
    question: "Drag point 3 upward. When does it start to hold the circle?",
    answer: "When the triangle 1, 2, 3 stops being obtuse. Until then 1 and 2 are a diameter, and W ends on the edge between their cells. After that, W ends at the corner where three cells meet.",
    tries: [["Obtuse", obtuse], ["Nearly right", right], ["Acute", acute]],
  },
  {
    id: "ranknet",
    title: "A winner in one step",
    link: "shape=ball&n=8&seed=2&wiring=mesh&focus=network&neuron=3&speed=0.15&show=trail",
    text: "Each middle neuron hears every distance, and passes each through a hard limiter: 1 if it does not exceed its own. The sum is its rank. Step by phases, click a neuron to look inside, and check it under Sums.",
    question: "How does a neuron know it has won, if nobody takes a maximum?",
    answer: "Its sum is n: every limiter gave 1. All neurons count at once, so RANKNET needs one step where MAXNET needs many. The price is n² limiters; a tree of small RANKNETs needs fewer, and a step for each level.",
    tries: [["Mesh", "wiring=mesh"], ["Bus", "wiring=bus"], ["Tree", "wiring=tree&fan-in=3"]],
  },
  {
    id: "frozen",
    title: "A rate that freezes",
    link: `${scatter}&start=-1,1&rate=power:2`,
    text: "The rate α(t) is the share of the way that W moves. Here it is 1/(t+2)². W soon comes to rest, and it looks as if it has converged.",
    question: "W has stopped. Is it in the right place?",
    answer: "No. These rates have a finite sum, so W can travel only so far, and freezes short of the exact centre, ×. The gap gives it away. The rates must fall to 0, but their sum must be infinite.",
    tries: [["1/(t+2)²", "rate=power:2"], ["1/(t+2)³", "rate=power:3"], ["1/(t+2)", "rate=power:1"]],
  },
  {
    id: "restless",
    title: "A constant rate",
    link: `${scatter}&start=-0.8,0.8&rate=constant:0.3&speed=3`,
    text: "Now α stays the same for ever. W gets near the centre quickly, and it follows at once if you move a point.",
    question: "Will W ever settle?",
    answer: "Never. Even from the true centre, the winner is a whole radius away, and W jumps α times that. A smaller α makes the dance smaller but the approach slower. That is why the rate has to fall.",
    tries: [["α = 0.3", "rate=constant:0.3"], ["α = 0.1", "rate=constant:0.1"], ["α = 0.02", "rate=constant:0.02&speed=30"]],
  },
  {
    id: "corrective",
    title: "The corrective rule",
    link: "shape=ball&n=200&seed=1&rule=corrective&speed=0.4",
    text: "The same three layers, but now the top neuron remembers the winners, and jumps to the exact centre of those few.",
    question: "How many cycles does it need, beside the paper’s rule?",
    answer: "A handful, against hundreds or thousands, and it ends exact. Each winner lies outside the circle of the earlier ones, so that circle grows until it holds every point. The price is a top neuron that can solve a small problem.",
    tries: [["Corrective", "rule=corrective"], ["The paper’s rule", "rule=paper&speed=0"]],
  },
  {
    id: "outlier",
    title: "One outlier",
    link: `points=${crowd};0.9,0.8&show=trail,exact,centers`,
    text: "Twelve points agree, and one does not. W makes the largest distance least. The triangle does that for the mean distance, and the square for the mean squared distance.",
    question: "Drag the outlier away. How far does each centre follow?",
    answer: "W follows half of the way: the worst case is all that it sees. The centroid follows a thirteenth of the way, and the Fermat–Weber point hardly at all. This weakness makes the circle a good detector of outliers.",
    tries: [["With it", `points=${crowd};0.9,0.8`], ["Without it", `points=${crowd}`]],
  },
  {
    id: "peeling",
    title: "Peeling outliers",
    link: `points=${sunflower};0.03,0.69;0.97,0.35;0.63,0.9;0.32,0.12;0.81,0.68;0.19,0.38&figure=peeling&speed=100&show=exact`,
    text: "Outliers touch the circle. So find it, peel off its contact points, and find it again. Press Peel, and watch the radius.",
    question: "After how many rounds would you stop?",
    answer: "After three, when the radius becomes steady. Each further round costs good points, and outliers that huddle together also look steady. So netsim outliers scores every point against the bulk, and names only those beyond doubt: the four that are now ringed.",
    tries: [["None", "peel=0"], ["1 round", "peel=1"], ["2", "peel=2"], ["3", "peel=3"], ["4", "peel=4"], ["5", "peel=5"]],
  },
  {
    id: "centers",
    title: "Three centres",
    link: "points=0.1,0.2;0.19,0.13;0.13,0.36;0.29,0.1;0.22,0.43;0.9,0.25;0.55,0.85&show=exact,centers&speed=30",
    text: "MINMAX makes the largest distance least. The centroid does that for the mean squared distance, and the Fermat–Weber point for the mean distance.",
    question: "Where would you put a fire station, and where a warehouse?",
    answer: "The fire station goes at MINMAX, where the worst journey is shortest. The warehouse goes at the Fermat–Weber point, where the total is. Add points to the village: two centres move toward it, and MINMAX does not stir.",
    tries: [],
  },
  {
    id: "tangent",
    title: "F and its tangent",
    link: "points=1;4&divergence=kl&start=3.4&show=exact",
    text: "Any convex F makes a divergence: D(a, b) is the height of F at a above its tangent at b. This F is named under the picture. W seeks the place where the two heights are equal. Its share α is measured along the geodesic: in the slope of F on the first side, and in x on the second.",
    question: "The points are 1 and 4. When is the centre 2.5?",
    answer: "Only under x², which bends evenly. The others bend more sharply near 0, so a step there counts for more. Nor is their D(a, b) equal to D(b, a): KL gives 2.164 on the first side, and 2.336 on the second.",
    tries: [["KL, first side", "divergence=kl&side=first"], ["KL, second", "divergence=kl&side=second"], ["Itakura–Saito", "divergence=itakura-saito"], ["x²", "divergence=squared-euclidean"]],
  },
  {
    id: "bisectors",
    title: "Information disks",
    link: "points=0.15,0.7;0.8,0.2;0.35,0.4;0.5,0.5&divergence=itakura-saito&show=exact,bisectors&speed=10",
    text: "An information disk is not round, but the same network finds it. The bisector is the centres that are equally far from two points. The geodesic is the way that W is pulled.",
    question: "Which of the two is straight? Now change the side.",
    answer: "On the first side the bisector is straight and the geodesic bends; on the second they swap. Either way, with two contact points the centre is where they cross. With three, it is where the bisectors meet.",
    tries: [["First side", "side=first"], ["Second side", "side=second"], ["Voronoi cells", "side=second&divergence=kl&points=0.15,0.6;0.8,0.2;0.7,0.85;0.5,0.5;0.25,0.25&show=exact,voronoi"]],
  },
  {
    id: "gaussians",
    title: "Gaussians",
    link: "points=0,1;0.4,0.8;0.8,1.1;0.3,1.3;1.1,0.9;4.5,1.2&divergence=gaussian&side=second&figure=densities&focus=figure&show=exact,centers",
    text: "Each point is now a normal distribution: a mean and a standard deviation. The distance is the Kullback–Leibler divergence, and W is a Gaussian too.",
    question: "One Gaussian must stand in for all six. MINMAX or MINAVG?",
    answer: "MINAVG is best on average, so it sides with the crowd and serves the loner badly. MINMAX has the best worst case. On the second side it widens to cover them all; on the first it stays narrow, and only moves between them.",
    tries: [["Second side", "side=second"], ["First side", "side=first"]],
  },
  {
    id: "solid",
    title: "Balls in 3-D",
    link: "shape=ball&n=30&dim=3&seed=2&divergence=kl&speed=30&show=trail,exact",
    text: "Each bottom neuron now holds three numbers. Drag the picture to turn it. Beyond three dimensions, the page shows a projection.",
    question: "What must change in the network for more dimensions?",
    answer: "Only the length of W and of each point. The middle layer still sees one number from each neuron. A ball in d dimensions rests on at most d + 1 contact points.",
    tries: [["KL", "divergence=kl"], ["Itakura–Saito", "divergence=itakura-saito"], ["Euclidean", "divergence=euclidean&dim=3"], ["153 dimensions", "divergence=euclidean&dim=153&n=200&shape=gaussian"]],
  },
  {
    id: "maxnet",
    title: "MAXNET’s race",
    link: `${scatter}&start=-0.8,0.8&competition=maxnet&focus=figure&speed=1`,
    text: "MAXNET is the older way to find a winner. The farther its point, the more active a middle neuron starts. In each step it loses a share of all the others’ activity, until one is left.",
    question: "Does MAXNET get quicker or slower as W nears the centre?",
    answer: "Slower. At the centre the contact points are equally far, and near equals take many steps to part. More points slow it too. It picks the same winners as RANKNET, which always takes one step.",
    tries: [["MAXNET", "competition=maxnet"], ["RANKNET", "competition=ranknet"], ["50 points", "competition=maxnet&n=50"]],
  },
  {
    id: "kill",
    title: "Kill a neuron",
    link: `${scatter}&start=-0.8,0.8&click=kill&speed=10`,
    text: "Hardware fails. Click a point, or its neuron, and it dies: it never wins again. Nobody tells the others. Try an inner point, and then a contact point, ◆.",
    question: "Does the network mend? Does it matter when the neuron dies?",
    answer: "An inner neuron is not missed. Without a contact, the next farthest starts to win, and W reaches the exact centre of the survivors. But the rate has been falling all along, so the later the death, the slower the mending.",
    tries: [["All alive", "kill="], ["Contacts die at 20", "kill=support@20"], ["At 300", "kill=support@300&speed=100"]],
  },
  {
    id: "noise",
    title: "Noise and few bits",
    link: "shape=ball&n=100&seed=1&noise=0.1",
    text: "Real neurons measure badly. Each now reports its distance with a random error, or to a few bits, so the wrong point often wins. The radius above is still the true one.",
    question: "Will enough cycles average the error away?",
    answer: "No. W settles where the pulls of the points that seem farthest balance, and that is not the exact centre. The error stays, and grows with the noise or as bits go. Delay and loss, under Laboratory, only slow the network.",
    tries: [["Perfect", "noise=0&bits=0"], ["1% noise", "noise=0.01"], ["10%", "noise=0.1"], ["8 bits", "noise=0&bits=8"], ["3 bits", "noise=0&bits=3"]],
  },
  {
    id: "drift",
    title: "Points that drift",
    link: `${scatter}&start=-0.8,0.8&drift=0.01&speed=30&show=exact`,
    text: "Every point now moves a hundredth of a radius to the right in each cycle. The picture travels with them, so watch the axis.",
    question: "Which rate keeps up: a falling one, or a constant one?",
    answer: "W moves about α radii a cycle, so it keeps up only while α is above the drift. 2/(t+3) falls below 0.01 near cycle 200, and W drops behind. A constant rate never settles, and so never loses them, if it is large enough.",
    tries: [["Falling", "rate=harmonic"], ["α = 0.05", "rate=constant:0.05"], ["α = 0.002", "rate=constant:0.002"]],
  },
  {
    id: "several",
    title: "Several centres",
    link: `${villages}&centers=3&rate=inverse:19:20&start-seed=1`,
    text: "There are now three top neurons. Each point reports its distance from the nearest W, and the winner pulls only that one. The dashed circles are the best that any three can do.",
    question: "Do the centres always find the best way to share the points?",
    answer: "No. Each becomes the centre of its own points, but none will give up its place for the good of the whole. So the start decides, and some starts settle for second best. Press New start, and keep the best of several.",
    tries: [["One start", "start-seed=1"], ["Another", "start-seed=2"], ["Five centres", "centers=5"]],
  },
  {
    id: "delaunay",
    title: "Delaunay’s dual",
    link: `${sites}&divergence=exponential&show=delaunay&neuron=6&rule=corrective&speed=100`,
    text: "Let the nearest point win, and the grey lines are the Bregman Voronoi diagram. Join the points whose cells meet by geodesics, and you have its dual, the Delaunay triangulation. Click a point to see its triangles’ disks.",
    question: "Each disk passes through three points. Can a fourth be inside?",
    answer: "Never. Its centre is a corner of the diagram, from which those three are the nearest. Drag a point into a disk, and an edge flips. On the first side the cells’ borders are straight and the edges bend; on the second they swap.",
    tries: [["Exponential", "divergence=exponential&side=first"], ["KL", "divergence=kl&side=first"], ["KL, second side", "divergence=kl&side=second"], ["Euclidean", "divergence=euclidean"]],
  },
];
