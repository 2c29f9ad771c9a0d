package dev.chartermcp.embedded.miadi.workflow;

import dev.chartermcp.common.Nearest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells a misspelt event type from one of GitHub's. GitHub adds to them, so one that is unknown is not refused. */
final class GitHubEvents {
    private static final List<String> NAMES = words("""
            branch_protection_configuration branch_protection_rule check_run check_suite code_scanning_alert
            commit_comment create custom_property custom_property_values delete dependabot_alert deploy_key deployment
            deployment_protection_rule deployment_review deployment_status discussion discussion_comment fork
            github_app_authorization gollum installation installation_repositories installation_target issue_comment
            issues label marketplace_purchase member membership merge_group meta milestone org_block organization package
            page_build ping project project_card project_column projects_v2_item public pull_request pull_request_review
            pull_request_review_comment pull_request_review_thread push registry_package release repository
            repository_dispatch repository_import repository_vulnerability_alert secret_scanning_alert
            secret_scanning_alert_location security_advisory sponsorship star status team team_add watch
            workflow_dispatch workflow_job workflow_run""");

    /** Of the most used events. The actions of the others go unchecked. */
    private static final Map<String, List<String>> ACTIONS = Map.of(
            "push", List.of(),
            "issues", words("""
                    assigned closed deleted demilestoned edited labeled locked milestoned opened pinned reopened
                    transferred unassigned unlabeled unlocked unpinned"""),
            "pull_request", words("""
                    assigned auto_merge_disabled auto_merge_enabled closed converted_to_draft demilestoned dequeued edited
                    enqueued labeled locked milestoned opened ready_for_review reopened review_request_removed
                    review_requested synchronize unassigned unlabeled unlocked"""),
            "pull_request_review", words("dismissed edited submitted"),
            "issue_comment", words("created deleted edited"),
            "release", words("created deleted edited prereleased published released unpublished"),
            "workflow_run", words("completed in_progress requested"));

    private GitHubEvents() {}

    /** What to tell someone who subscribes to {@code type}, if no such event is known. */
    static Optional<String> doubt(String type) {
        String[] parts = type.split("\\.", 2);
        List<String> actions = ACTIONS.get(parts[0]);
        String advice;
        if (type.equals("*")) {
            return Optional.empty();
        } else if (!NAMES.contains(parts[0])) {
            advice = Nearest.didYouMean(parts[0], NAMES);
        } else if (parts.length == 2 && !(actions == null ? parts[1].matches("\\w+") : actions.contains(parts[1]))) {
            advice = Nearest.didYouMean(parts[1], actions == null ? List.of() : actions)
                    + " \"%s\" alone takes them all.".formatted(parts[0]);
        } else {
            return Optional.empty();
        }
        return Optional.of("\"%s\" is not a known GitHub event, so none may ever come. %s"
                .formatted(type, advice.strip())
                .strip());
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
