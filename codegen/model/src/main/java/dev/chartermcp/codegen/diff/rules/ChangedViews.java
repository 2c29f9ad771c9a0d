package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.spi.contract.View;
import java.util.List;
import java.util.Map;

/** No change to a view breaks a caller: a host learns of it from the tool, which answers the same without it. */
final class ChangedViews {
    private ChangedViews() {}

    static void judge(Pair<Map<String, View>> views, Verdicts verdicts) {
        views.removed(Map::keySet).forEach(name -> verdicts.about("view", name).safe("It was removed."));
        views.added(Map::keySet).forEach(name -> verdicts.about("view", name).safe("It was added."));
        views.kept(all -> all).forEach((name, view) -> compare(view, verdicts.about("view", name)));
    }

    private static void compare(Pair<View> view, Verdicts verdicts) {
        view.removed(View::tools).forEach(tool -> verdicts.safe("It no longer shows %s.".formatted(tool)));
        view.added(View::tools).forEach(tool -> verdicts.safe("It now shows %s.".formatted(tool)));
        if (view.map(View::ui).differs()) {
            verdicts.safe("It asks its host for %s, in place of %s."
                    .formatted(view.after().ui(), view.before().ui()));
        }
        if (view.map(View::html).differs()) {
            verdicts.safe("Its page changed.");
        }
        if (view.map(each -> List.of(each.title(), each.description())).differs()) {
            verdicts.safe("Its title or description changed.");
        }
    }
}
