package engine

// extras answer a look.
type extras struct {
	Peeling  *peeling  `json:"peeling,omitempty"`
	Delaunay *delaunay `json:"delaunay,omitempty"`
}

type delaunay struct {
	Borders []path `json:"borders,omitempty"` // of the nearest-point cells
	Edges   []path `json:"edges,omitempty"`
	Disks   []disk `json:"disks,omitempty"`
}

// disk is the empty ball through a triangle's corners.
type disk struct {
	Sites [3]int `json:"sites"`
	Ball  *ball  `json:"ball"`
}

// peeling is the paper's Fig. 8, and the verdict on the points.
type peeling struct {
	Radii    []number `json:"radii"` // of every round
	Outliers []marker `json:"outliers"`
	Fault    string   `json:"fault,omitempty"`
}

// peeledRound is a ball of the paper's Fig. 7, and the points that went with it.
type peeledRound struct {
	Outline []path   `json:"outline,omitempty"`
	Removed []marker `json:"removed,omitempty"`
}

// marker is a point that may not be among those that the network runs on.
type marker struct {
	Row   int    `json:"row"`
	Label string `json:"label,omitempty"`
	At    place  `json:"at"`
}

// death is a kill, with its points named by their rows.
type death struct {
	Cycle   int   `json:"cycle"`
	Rows    []int `json:"rows,omitempty"`
	Support bool  `json:"support"`
}
