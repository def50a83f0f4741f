package input

import "slices"

// geometryNames names the first columns of GeoJSON: the parts of a position.
func geometryNames() []string { return []string{"longitude", "latitude", "altitude"} }

const positionSize = 3

// isGeoJSON reports whether v is a feature or a geometry.
func isGeoJSON(v value) bool {
	switch string(v.member("type").cell()) {
	case "Feature":
		return v.member("geometry") != nil || v.member("properties") != nil
	case "GeometryCollection":
		return v.member("geometries") != nil
	case "Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon":
		return v.member("coordinates") != nil
	}
	return v.member("geometry").member("coordinates") != nil
}

// featurePoints visits every position of a feature or geometry, with the
// feature's properties in the other cells.
func (r *jsonRows) featurePoints(feature value, visit func() *fault) *fault {
	geometry := feature
	var id value
	for key, part := range feature.parts() {
		switch string(key.cell()) {
		case "geometry":
			geometry = part
		case "id":
			id = part
		case "properties":
			r.setProperties(part)
		}
	}
	if id != nil {
		r.set([]byte("id"), id.cell()) // unless a property has the name
	}
	visited := 0
	f := eachPosition(geometry, 0, func(position value) *fault {
		clear(r.cells[:positionSize])
		j := 0
		for _, part := range position.parts() {
			if j < positionSize {
				r.cells[j] = part.cell()
			}
			j++
		}
		visited++
		return visit()
	})
	if visited > 0 {
		r.filled = append(r.filled, 0, 1, 2)
	} else if f == nil {
		return invalidRow("the feature has no geometry, or an empty one")
	}
	return f
}

func (r *jsonRows) setProperties(properties value) {
	for key, part := range properties.parts() {
		name := key.cell()
		if r.path = r.path[:0]; slices.Contains(r.paths[:positionSize], string(name)) {
			r.path = append(r.path, "properties."...)
		}
		r.path = append(r.path, name...)
		r.place(part, 1)
	}
}

// eachPosition visits the positions in a geometry, or in an array inside one.
func eachPosition(v value, depth int, visit func(position value) *fault) *fault {
	const deepest = 16
	if depth > deepest {
		return invalidRow("the geometry is nested too deeply")
	}
	if v.is('[') {
		if inside := v[skipPunctuation(v, 1):]; !inside.isContainer() && !inside.is(']') {
			return visit(v)
		}
	}
	for key, part := range v.parts() {
		name := string(key.cell())
		if key != nil && name != "coordinates" && name != "geometries" {
			continue
		}
		if key == nil && !part.isContainer() {
			return invalidRow("%s is not a position", quote([]byte(part)))
		}
		if f := eachPosition(part, depth+1, visit); f != nil {
			return f
		}
	}
	return nil
}
