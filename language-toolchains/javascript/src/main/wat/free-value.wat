;; Stands in for JS_FreeValue and JS_FreeValueRT, which are too large for HotSpot to inline. Most
;; values have no count, or keep a reference; only the last reference goes on to the original.
(func $stand_in (param $owner i32) (param $value i64)
  (local $address i32)
  (local $count i32)
  ;; Values with the tags -9 to -1 point just after a count.
  (if (i64.lt_u (local.get $value) (i64.const 0xfffffff700000000))
    (then (return)))
  (local.set $address (i32.sub (i32.wrap_i64 (local.get $value)) (i32.const 4)))
  (local.set $count (i32.load (local.get $address)))
  (if (i32.gt_s (local.get $count) (i32.const 1))
    (then (i32.store (local.get $address) (i32.sub (local.get $count) (i32.const 1))))
    (else (call $original (local.get $owner) (local.get $value)))))
