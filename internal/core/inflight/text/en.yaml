inflight.no_room: Sluice has no room for more large requests now, so this request did not run. Try again shortly.
