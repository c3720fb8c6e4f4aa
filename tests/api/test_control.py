from tests.cast import drive


def test_a_stopped_run_resumes_and_finishes(api, agency):
    run = agency.start()

    assert api.post(f"runs/{run.id}/stop/")["status"] == "stopped"
    assert "already ended" in api.post(f"runs/{run.id}/stop/", status=400)["message"]
    assert api.post(f"runs/{run.id}/resume/")["status"] == "queued"
    drive(run)
    assert api.post(f"runs/{run.id}/resume/")["status"] == "done"


def test_a_waiting_run_carries_on_from_its_answer(api, agency):
    settled = {"market": "Porto", "product": "Rental e-bikes", "objective": "12,000 subscribers"}
    run = agency.run("We are launching rental e-bikes in Porto.", settled=settled).run
    assert "budget" in api.get(f"runs/{run.id}/")["question"]

    assert "no currency" in api.post(f"runs/{run.id}/answer/", {"text": "280k"}, 400)["message"]
    assert api.post(f"runs/{run.id}/answer/", {"text": "EUR 280k"})["status"] == "queued"
    drive(run)

    assert api.get(f"runs/{run.id}/")["result"]["media_plan"]["budget"] == 280_000
    assert "no question" in api.post(f"runs/{run.id}/answer/", {"text": "EUR 1M"}, 400)["message"]
