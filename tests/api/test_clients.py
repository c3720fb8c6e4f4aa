def test_clients_are_listed_by_name_and_added_once(api, rival):
    added = api.post("clients/", {"name": " Águia  Azul "}, 201)

    assert api.post("clients/", {"name": "Águia azul"}, 201) == added
    names = [client["name"] for client in api.all_of("clients/?limit=1")]
    assert sorted(names) == ["Douro Wheels", "Ribeira Bakery", "Águia Azul"]
    assert names.index("Douro Wheels") < names.index("Ribeira Bakery")


def test_a_name_cannot_hold_terminal_codes(api):
    assert "not text" in api.post("clients/", {"name": "Acme\x1b[2J"}, 400)["message"]
