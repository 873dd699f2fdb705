import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from oracle.claims import Report, examine


def safely(seed):
    try:
        return examine(seed)
    except Exception:
        return Report("", False, "error", [traceback.format_exc(limit=-2)])


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    with ProcessPoolExecutor() as pool:
        reports = []
        for seed, report in zip(seeds, pool.map(safely, seeds), strict=True):
            reports.append(report)
            if report.false or report.said == "undecided":
                print(
                    seed,
                    "FALSE" * bool(report.false),
                    report.said,
                    report.request,
                    *report.false,
                    sep=" ; ",
                    flush=True,
                )
    ordinary = [report for report in reports if report.is_ordinary]
    print(dict(Counter(report.said for report in reports).most_common()))
    print(f"false: {sum(bool(report.false) for report in reports)} of {len(reports)}")
    for name, group in ("all", reports), ("ordinary", ordinary):
        print(f"undecided, of {name}: {sum(report.said == 'undecided' for report in group)} of {len(group)}")
