package e2e

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// At any moment, one of these zones has another date than UTC.
const (
	aheadOfUTC = "Pacific/Kiritimati"
	behindUTC  = "Pacific/Pago_Pago"
)

var toldTime = regexp.MustCompile(`Today is (\w+, \d+ \w+ \d+), and the time is about (\d\d:\d\d), in the time zone (\S+) `)

// wasToldTimeIn checks that the model's last request gave the present date and time in a zone.
func (b *brain) wasToldTimeIn(t *testing.T, name string) {
	t.Helper()
	told := toldTime.FindStringSubmatch(b.last().System)
	if told == nil || told[3] != name {
		t.Fatalf("the model was not told the time in %s:\n%s", name, b.last().System)
	}
	zone, err := time.LoadLocation(name)
	must(t, err)
	moment, err := time.ParseInLocation("Monday, 2 January 2006 15:04", told[1]+" "+told[2], zone)
	must(t, err)
	if time.Since(moment).Abs() > time.Hour {
		t.Errorf("the model was told %s, and it is %s", moment, time.Now().In(zone))
	}
}

func TestARoutineIsToldTheDateInItsOwnZone(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	byCron := as[routine](s.owner.post("/routines", newRoutine(s.agent, object{"interval": "", "cron_expression": "0 7 29 2 *", "timezone": aheadOfUTC})), 201)
	finished(t, "schedule-routine/"+byCron.ID, "created")
	s.owner.answer(run{ID: s.owner.fire("/routines", byCron).LastRunID})
	s.model.wasToldTimeIn(t, aheadOfUTC)

	byInterval := as[routine](s.owner.post("/routines", newRoutine(s.agent, object{"timezone": behindUTC})), 201)
	contains(t, s.owner.get("/routines/"+byInterval.ID).Body, behindUTC)
	s.owner.answer(as[run](s.owner.post("/routines/"+byInterval.ID+"/run", nil), 202))
	s.model.wasToldTimeIn(t, behindUTC)
}

func TestAWatchIsToldTheDateInItsOwnZone(t *testing.T) {
	t.Parallel()
	s, model := wikiChat(t)
	model.follow(playing())
	account := s.owner.signInAs("first", s.provider, mine, wiki)
	w := as[routine](s.owner.post("/watches", newRoutine(s.agent, object{"connection_id": account.ID, "timezone": aheadOfUTC})), 201)
	s.owner.answer(as[run](s.owner.post("/watches/"+w.ID+"/run", nil), 202))
	model.wasToldTimeIn(t, aheadOfUTC)
}

func TestAZoneReachesLaterPromptsSubRunsAndARunThatWaitedForDays(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	s.bot.answer(s.bot.ask(s.agent, "Go."))
	s.model.wasToldTimeIn(t, "UTC")
	s.bot.post("/agents/"+s.agent.ID+"/run", object{"prompt": "Go.", "timezone": "Tokyo"}).invalid("timezone")

	first := s.bot.ask(s.agent, "Go.", object{"timezone": behindUTC})
	s.bot.answer(first)
	s.bot.answer(s.bot.ask(s.agent, "Go on.", following(first)))
	s.model.wasToldTimeIn(t, behindUTC)

	lead := s.owner.brain("anthropic", playing(using("platform_run_agent", encode(object{"id": s.agent.ID, "prompt": "Help."}))))
	leader := s.owner.publishSpec(merge(lead.spec(platformBinding), object{"name": "Leader"}))
	parent := s.owner.ask(leader, "Delegate.", object{"timezone": aheadOfUTC})
	held := s.owner.holds(parent)
	// The person travels, and three days pass.
	s.owner.answer(s.owner.ask(s.agent, "Hello.", object{"timezone": "Europe/Warsaw"}))
	shared(t).query(t, "UPDATE runs SET created_at = created_at - interval '3 days' WHERE id = $1", parent.ID)
	shared(t).query(t, "UPDATE run_turns SET started_at = started_at - interval '3 days' WHERE run_id = $1", parent.ID)
	s.owner.approve(held)

	child := decode[run](t, strings.TrimPrefix(s.owner.answer(parent), "Done. "))
	lead.wasToldTimeIn(t, aheadOfUTC)
	contains(t, lead.last().System, "The latest prompt was given on")
	s.owner.answer(child)
	s.model.wasToldTimeIn(t, aheadOfUTC)
}

func TestConsoleGivesChatsAndRoutinesTheBrowsersZone(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	b := shared(t).browser(t).become(s.owner)
	perform(b, "move to Tokyo", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	})
	b.open("/chat?agent="+s.agent.ID, 200)
	b.fill("Message", "What day is it?")
	b.press("Send", 200)
	b.awaits("Done.")
	s.model.wasToldTimeIn(t, "Asia/Tokyo")

	// What the person starts from elsewhere without a zone gets the same one.
	s.owner.answer(s.owner.key("agents:run").ask(s.agent, "Go."))
	s.model.wasToldTimeIn(t, "Asia/Tokyo")
	contains(t, s.owner.post("/routines", newRoutine(s.agent)).want(201).Body, "Asia/Tokyo")

	b.press("Routines", 200)
	b.press("New routine", 200)
	b.fill("Name", "Morning digest")
	b.fill("Prompt", "Sum up yesterday.")
	b.click("At an interval")
	equal(t, "the zone that is offered", b.value("Time zone"), "Asia/Tokyo")
	b.fill("Time zone", "Asia/Seoul")
	b.photograph()
	b.press("Save", 200)
	b.sees("Asia/Seoul")
}
