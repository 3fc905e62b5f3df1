package engine

// A sifter has a quicker way to do what AddNew does.
type sifter interface {
	addNew(keys *Batch, chosen []int) []int
}

// AddNew takes the chosen keys in order, and adds each that the filter does not
// report when its turn comes. It narrows the list to those. If one cannot be
// added it stops, and returns that key's number too. The filter must accept the
// keys (see Accepts), and be no Finisher. The list must not be the batch's own.
func AddNew(f Checker, keys *Batch, chosen []int) (added []int, refused int, err error) {
	if quick, ok := f.(sifter); ok {
		return quick.addNew(keys, chosen), 0, nil
	}
	added = chosen[:0]
	for _, key := range chosen {
		one := keys.Only(key)
		if len(f.Check(one)) > 0 {
			continue
		}
		if _, err := f.Add(one); err != nil {
			return added, key, err
		}
		added = append(added, key)
	}
	return added, 0, nil
}

// addNew finds all the positions at once. A key is new if one of its bits was clear.
func (f *Classic) addNew(keys *Batch, chosen []int) []int {
	bits, added := f.cells.Bits(), chosen[:0]
	f.locate(keys, chosen, func(key int, own []uint64) {
		isNew := bits.SetAll(own)
		if isNew {
			added = append(added, key)
		}
	})
	return added
}

// addNew goes in runs that the current generation has room for, since only a
// clearing can change what the others report.
func (f *Window) addNew(keys *Batch, chosen []int) []int {
	added := chosen[:0]
	for len(chosen) > 0 {
		s := f.stages[f.current]
		run := min(uint64(len(chosen)), max(1, s.Capacity-s.Keys))
		fresh := absentFrom(f.stages, keys, chosen[:run])
		chosen = chosen[run:]
		if len(fresh) > 0 {
			s = f.withRoom()
			fresh = s.addNew(keys, fresh)
			s.Keys, added = s.Keys+uint64(len(fresh)), append(added, fresh...)
		}
	}
	return added
}
