import plagscope


def check(*arguments, **options):
    return plagscope.check_submissions(*arguments, **{"jobs": 1, **options})


def sources_by_name(report):
    return {d.name: sorted({match.source for match in d.counted}) for d in report.documents}
